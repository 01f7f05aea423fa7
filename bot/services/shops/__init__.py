"""What is for sale: browsing, editing, importing and restocking."""
