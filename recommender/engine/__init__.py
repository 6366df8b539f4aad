"""The recommendation methods: arrays in, arrays out. Nothing here reads a clock, a database or a setting."""
