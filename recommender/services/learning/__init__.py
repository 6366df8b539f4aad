"""Making models: from a snapshot of the data, through training, to a stored and active version."""
