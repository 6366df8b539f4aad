"""`recsite backup` and `restore`: one file that either database can be written to and rebuilt from."""
