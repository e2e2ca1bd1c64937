"""The error that fit raises in place of a table that would mislead."""

from logitlab.tables.cells import TableError


class FitError(TableError):
    """The data have no answer to this fit. The message names the column and the remedy."""
