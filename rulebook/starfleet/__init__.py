"""Starfleet Command: Crew, Command and Ship skills."""
