"""The home page, and what the whole site shares: languages, errors, the installed app."""
