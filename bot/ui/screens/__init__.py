"""Private pages and their menus: the shop, sheets, previews and help."""
