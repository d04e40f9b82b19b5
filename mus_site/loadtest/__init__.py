"""`mus loadtest`. docs/developing/load-test.md describes it."""
