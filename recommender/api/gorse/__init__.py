"""Gorse's REST protocol, spoken over our own services."""
