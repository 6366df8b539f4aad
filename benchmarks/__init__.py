"""Recsite's speed, beside its peers and through each interface. docs/benchmarks.md has the method and the figures."""
