"""A fleet from a spreadsheet: a file becomes a grid, rows of values, a plan, and then one record."""
