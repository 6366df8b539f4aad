"""The use cases. Views, commands and tasks are thin callers of these."""
