"""The three papers' experiments, rerun. Each module has a `run` that returns a `Report`."""
