"""Drawing: a value in, a message out."""
