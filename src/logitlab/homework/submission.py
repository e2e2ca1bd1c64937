"""A submitted notebook, however it has been renamed, rearranged or damaged."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from logitlab.homework.source import PLACEHOLDER

MEGABYTES, CELLS = 30, 1000


class Ungradable(Exception):
    """Why a person has to look at this submission."""


@dataclass(frozen=True)
class Cell:
    """Only the text. Saved outputs prove nothing, and are never read."""

    kind: str
    source: str
    released: NotebookNode | None = None  # the cell that it began as

    @property
    def given(self) -> bool:
        return self.released is not None and not self.released.metadata.nbgrader.solution


def read_cells(path: Path, released: NotebookNode) -> list[Cell]:
    """The student's cells in their order, with any deleted cell of the assignment put back."""
    by_id = {cell.id: cell for cell in released.cells}
    by_source = {cell.source: cell for cell in released.cells if cell.source != PLACEHOLDER}
    cells = [
        Cell(kind, source, next((by_id[id] for id in ids if id in by_id), by_source.get(source)))
        for kind, source, ids in _load(path)
    ]
    text = "\n".join(cell.source for cell in cells)
    if not _mentions_a_question(text, released):
        raise Ungradable(f"{path.name} does not mention any question of this assignment")
    named = re.search(r"""Homework\(\s*["'](\w+)""", text)
    if named and f'Homework("{named[1]}"' not in by_id["set-up"].source:
        raise Ungradable(f"{path.name} is the notebook of another assignment, {named[1]}")

    position = 0
    for original in released.cells:
        places = [i for i, cell in enumerate(cells) if cell.released is original]
        if places:
            position = places[0] + 1
            continue
        source = "" if original.metadata.nbgrader.solution else original.source
        cells.insert(position, Cell(original.cell_type, source, original))
        position += 1
    return cells


def _mentions_a_question(text: str, released: NotebookNode) -> bool:
    asked = [cell.id for cell in released.cells if cell.metadata.nbgrader.solution]
    return any(re.search(rf"\b{name}\b", text) for name in asked)


def _load(path: Path) -> list[tuple[str, str, list[Any]]]:
    if path.stat().st_size > MEGABYTES * 2**20:
        raise Ungradable(f"{path.name} is larger than {MEGABYTES} MB")
    try:
        cells = json.loads(path.read_bytes())["cells"]
        if len(cells) > CELLS:
            raise Ungradable(f"{path.name} has more than {CELLS} cells")
        return [
            (
                "code" if cell["cell_type"] == "code" else "markdown",
                "".join(cell["source"]).encode(errors="replace").decode(),
                [str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")), cell.get("id")],
            )
            for cell in cells
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise Ungradable(f"{path.name} is not a readable notebook ({error!s:.80})") from None


def choose_notebook(folder: Path, released: NotebookNode) -> Path:
    """The notebook with the work in it, whatever it is called."""
    paths = sorted(folder.glob("*.ipynb"))
    if not paths:
        raise Ungradable("the submission holds no notebook")
    if len(paths) > 1:
        paths = [path for path in paths if not _holds_no_answer(path, released)] or paths[:1]
    if len({path.read_bytes() for path in paths}) == 1:
        return paths[0]
    names = ", ".join(path.name for path in paths)
    raise Ungradable(f"there are several notebooks ({names}); remove all but one")


def _holds_no_answer(path: Path, released: NotebookNode) -> bool:
    """The assignment as it was handed out, or a scratch notebook."""
    try:
        sources = {source for _, source, _ in _load(path)}
    except Ungradable:
        return False
    blanks = (cell.source for cell in released.cells if cell.metadata.nbgrader.solution)
    return sources.issuperset(blanks) or not _mentions_a_question("\n".join(sources), released)


def written_answer(cells: list[Cell], name: str) -> str:
    """The answer's own cell and any text added next to it, or else text that may be the answer."""
    parts, strays, inside = [], [], False
    for cell in cells:
        if cell.released is not None:
            inside = cell.released.id in (name, f"{name}-prompt")
        if inside and not cell.given and (cell.released is not None or cell.kind != "code"):
            parts.append(cell.source.replace(PLACEHOLDER, "").strip())
        elif cell.released is None and (inside or cell.kind != "code"):
            strays.append(cell.source.strip())  # a new cell is a code cell, unless it is changed
        elif cell.given and cell.released and cell.kind != "code":
            strays.append(cell.source.replace(cell.released.source, "").strip())
    if not any(parts) and any(strays):
        parts = ["[The answer's cell is empty. This was written elsewhere.]", *strays]
    return "\n\n".join(dict.fromkeys(filter(None, parts)))
