"""One function per use case. Each takes a `Context` to read, or a `UnitOfWork` to write."""
