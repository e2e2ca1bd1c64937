"""The error that the command line reports as a message."""


class UserError(Exception):
    """Something that the person at the keyboard can put right. The message says how."""
