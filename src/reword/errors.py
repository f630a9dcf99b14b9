"""The errors that users can fix themselves."""


class RewordError(Exception):
    """Bad input or settings. Commands print the message without a traceback."""


class LeftOut(RewordError):
    """Something optional is absent. The pipeline goes on without whatever needs it."""
