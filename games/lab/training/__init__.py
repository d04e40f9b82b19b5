"""How Hard is made and attacked. Nothing at a live table imports this package."""
