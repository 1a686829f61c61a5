"""The games' rules as pure Python: no Django, no clock and no randomness of its own."""
