"""What items and reviews are about: words, keywords, then LDA."""

from .model import Topics

__all__ = ["Topics"]
