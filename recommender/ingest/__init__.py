"""What a valid record is, and how files become records. Nothing here touches the database."""
