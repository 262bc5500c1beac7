"""`evaluate review`"""
