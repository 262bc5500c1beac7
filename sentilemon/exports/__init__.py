"""One module for each dump format, and the triple store. Each is made on first need."""
