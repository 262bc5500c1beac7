"""Every experiment. Only the command line imports this package."""
