"""The bundled catalogs, as CSV files in the format that GMs import."""
