"""The bundled catalogs, with their starting kits and standards of living.

A `price` is a plain amount: gold pieces in fantasy.csv, credits in sci-fi.csv, dollars otherwise.
"""
