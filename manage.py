#!/usr/bin/env python
"""`python manage.py X` is `recsite X`."""

from recsite.cli import main

if __name__ == "__main__":
    main()
