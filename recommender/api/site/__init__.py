"""The endpoints behind the site's pages. They take the cookie, and no API key."""
