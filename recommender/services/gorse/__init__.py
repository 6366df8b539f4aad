"""Gorse's items, users, feedback and lists, in terms of ours."""
