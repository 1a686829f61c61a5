"""Keeps text from running as a formula in a spreadsheet, in a way that an import can reverse."""

# Spreadsheets skip leading white space before they look for a formula.
RISKY = ("'", "=", "+", "-", "@", "\t", "\r", "\n", " ")


def escape(text: str) -> str:
    return f"'{text}" if text.startswith(RISKY) else text


def is_escaped(text: str) -> bool:
    return text.startswith("'") and text.startswith(RISKY, 1)
