"""A user's data: label files, review decisions and scores."""
