"""`evaluate views`"""
