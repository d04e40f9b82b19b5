"""The rules of Mus: pure, immutable and free of Django. `play.apply` is the one way to change a hand."""
