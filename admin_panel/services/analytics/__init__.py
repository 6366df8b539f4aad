"""The figures behind the charts. Each is a table, which is drawn or downloaded."""
