"""Sign-in, roles and API keys."""
