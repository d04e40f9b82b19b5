"""What an operator uses: back-ups, health and the admin pages."""
