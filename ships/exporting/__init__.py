"""Rosters and ledgers as spreadsheets."""
