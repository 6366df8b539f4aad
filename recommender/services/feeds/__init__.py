"""RSS and Atom feeds that keep a channel current."""
