"""Catalogs in files: reading the lists that GMs keep, and writing our own."""
