"""Reading finished matches, and storing what is learned from them."""
