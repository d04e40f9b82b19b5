"""Learning from play: reviews, advice, drills and odds. Pure, like the engine. See docs/learning.md."""
