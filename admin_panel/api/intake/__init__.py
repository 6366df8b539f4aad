"""The console's endpoints for uploads and feeds."""
