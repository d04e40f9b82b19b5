"""A room's WebSocket. docs/architecture.md follows one call through it."""
