"""What several features share, and knows no room."""
