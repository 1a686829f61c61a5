"""Serving, upgrading, backing up and watching an installation."""
