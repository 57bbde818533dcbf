"""The errors that a user can act on."""


class AskedBeforeError(Exception):
    """A fault in the input or the set-up. The message is one line and says what to do."""
