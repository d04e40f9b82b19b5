"""`mus benchmark_site`: what every page and action costs, at a usual size and at ten times that."""
