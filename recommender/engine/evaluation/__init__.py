"""Measuring lists against what people went on to do."""
