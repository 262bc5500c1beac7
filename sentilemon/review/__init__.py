"""Let people verify candidates: the queue, the page, its figures, and spreadsheets."""
