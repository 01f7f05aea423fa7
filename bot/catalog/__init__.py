"""Items for sale: what one is, how to find it, and how lists of them are read."""
