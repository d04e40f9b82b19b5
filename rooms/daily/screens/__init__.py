"""What the daily game's pages show."""
