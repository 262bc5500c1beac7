"""A reimplementation of Wiegand, Schulder and Ruppenhofer (2023), sections 4 and 5."""
