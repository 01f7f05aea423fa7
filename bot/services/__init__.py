"""One function per use case. Each takes a `Scene` to read, or a `Change` to write."""
