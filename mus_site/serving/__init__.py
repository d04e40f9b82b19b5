"""What a server process needs around the application: daphne, locks, the proxy, logs."""
