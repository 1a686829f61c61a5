"""Skill checks for the Starflight role-playing game."""
