"""Tabkeeper: abstract wealth for tabletop campaigns, on Discord."""
