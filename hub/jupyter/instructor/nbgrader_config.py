"""Points the formgrader at the instructor's course folder."""

from pathlib import Path

load_subconfig("nbgrader_config.py", str(Path.home() / "course"))  # type: ignore[name-defined]  # noqa: F821
