"""Delivering public messages, and redrawing them."""
