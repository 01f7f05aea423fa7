"""Whole campaigns: set-up, export, restore and backups."""
