"""A match as it is played live: who sits where, the clock, señas. Pure and immutable, like the engine."""
