"""A git merge driver that updates a student's notebook a cell at a time.

    merge_cells.py OLD_EDITION STUDENTS_COPY NEW_EDITION

Git merges lines, and lines from two versions of a notebook need not make a notebook.
"""

import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def merge(
    old: list[NotebookNode], mine: list[NotebookNode], new: list[NotebookNode]
) -> list[NotebookNode]:
    """My cells in my order, with the course's changes to every cell that I have not edited."""
    before, after = ({cell.id: cell for cell in cells} for cells in (old, new))
    merged = []
    for cell in mine:
        was, now = before.get(cell.id), after.get(cell.id)
        if was is None:
            merged.append(cell)
        elif cell.source != was.source:
            merged.append(cell)
            if now is not None and now.source not in (was.source, cell.source):
                merged.append(_note(now))
        elif now is not None:
            have_run = now.source == was.source and cell.get("outputs") != was.get("outputs")
            merged.append(cell if have_run else now)

    place = 0
    for cell in new:
        ids = [kept.id for kept in merged]
        if cell.id in ids:
            place = ids.index(cell.id) + 1
        elif cell.id not in before:  # otherwise I deleted it
            merged.insert(place, cell)
            place += 1
    return merged


def _note(cell: NotebookNode) -> NotebookNode:
    """The new text of a cell, as Markdown, so that running it cannot undo the student's work."""
    heading = "**The course has changed the cell above.** Yours is as you left it. It now reads:"
    return nbformat.v4.new_markdown_cell(f"{heading}\n\n````python\n{cell.source}\n````")


def main(old: Path, mine: Path, new: Path) -> None:
    before, own, notebook = (nbformat.read(path, as_version=4) for path in (old, mine, new))
    notebook.cells = merge(before.cells, own.cells, notebook.cells)
    notebook.metadata = own.metadata | notebook.metadata
    finished = mine.with_suffix(".merged")  # a failure part-way must leave my copy whole
    nbformat.write(notebook, finished)
    finished.replace(mine)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
