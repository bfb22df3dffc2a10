"""The one exception that users are meant to see."""


class LitbridgeError(Exception):
    """A problem that the user can mend. The message is one line: the cause, then the way out."""
