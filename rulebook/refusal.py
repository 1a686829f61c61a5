class Refusal(Exception):
    """Something that the rules do not allow. The message is written for the user."""
