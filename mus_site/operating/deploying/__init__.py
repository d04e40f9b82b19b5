"""`mus deploy`: from a fresh Debian or Ubuntu server to a site with HTTPS, voice and back-ups."""
