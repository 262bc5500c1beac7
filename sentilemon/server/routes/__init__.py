"""What each address answers, and the pages."""
