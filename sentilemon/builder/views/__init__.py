"""Whose opinion an expression conveys: the systems of Wiegand, Schulder and Ruppenhofer (2023), and the default one."""
