"""Reviews, advice, drills and odds. Pure, like the engine. See docs/developing/coach.md."""
