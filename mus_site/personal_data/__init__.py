"""What spans all apps for one player: other devices, combining two players, export and deletion."""
