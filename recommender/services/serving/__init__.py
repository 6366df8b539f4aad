"""Answering with lists: from a request, through the live model, to cards and reasons."""
