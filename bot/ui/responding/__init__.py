"""Answering within Discord's deadline, and remembering private controls."""
