"""A room's WebSocket. docs/developing/architecture.md follows one call through it."""
