"""What the server does by itself, on a timer."""
