"""The model, and writing, opening and searching an edition."""
