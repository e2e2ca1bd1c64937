"""The instructor's server."""

from nbgrader.server_extensions.formgrader.handlers import FormgraderHandler

# A link to /formgrader?path=DIR would run DIR/nbgrader_config.py, whoever wrote that.
FormgraderHandler.get_argument = lambda self, name, default: default
