"""What a tournament's pages show."""
