"""The error that users can fix themselves."""


class RewordError(Exception):
    """Bad input or settings. Commands print the message without a traceback."""
