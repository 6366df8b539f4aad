"""What members and visitors do on the site. Each function acts for the one profile that it is given."""
