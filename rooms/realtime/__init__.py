"""The channel layer, the database's queue, and time that the server lost."""
