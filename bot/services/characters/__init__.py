"""Making, describing, exporting and erasing characters."""
