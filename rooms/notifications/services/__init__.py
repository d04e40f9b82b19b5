"""Every change to subscriptions, and the way from a piece of news to a push service."""
