class Refusal(Exception):
    """Something that the rules do not allow. The message is written for the user."""


class Forbidden(Refusal):
    """The rules allow it, but not to whoever asked."""

    status = 403
