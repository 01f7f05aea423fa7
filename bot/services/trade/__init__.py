"""Buying, selling, paying, and items that change hands."""
