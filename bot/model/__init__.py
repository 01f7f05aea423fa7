"""The frozen records that are stored, exported and shown."""
