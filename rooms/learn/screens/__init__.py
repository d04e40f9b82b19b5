"""What the learning pages show."""
