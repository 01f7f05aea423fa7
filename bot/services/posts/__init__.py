"""Public messages, kept until Discord has them and while they may be redrawn."""
