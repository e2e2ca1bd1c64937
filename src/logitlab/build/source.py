"""A lesson's source, and the two notebooks that it gives: one blank and one solved."""

import ast
import re
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from textwrap import dedent

import jupytext
from nbformat import NotebookNode, v4

from logitlab.errors import UserError

_BLOCK = re.compile(r"^( *)### BEGIN SOLUTION *\n(.*?)\n *### END SOLUTION *$", re.M | re.S)
_MARKER = re.compile(r"#.*\b(BEGIN|END)\s+SOLUTION", re.I)
_HEADER = re.compile(r"# (minutes|teaches): *(.*)\n+")
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


@dataclass(frozen=True)
class Lesson:
    name: str  # 01_sigmoid
    title: str  # 01 · The sigmoid
    minutes: int
    teaches: str
    cells: list[NotebookNode]

    def notebook(self, solved: bool = False) -> NotebookNode:
        """A new notebook that has not been run."""
        cells = deepcopy(self.cells)
        for cell in cells:
            if cell.cell_type == "code":
                cell.source = solve(cell.source) if solved else blank(cell.source)
        metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
        return v4.new_notebook(cells=cells, metadata=metadata)

    def solutions(self) -> list[tuple[str, str]]:
        """Each exercise's name, with the solved source of its cell."""
        return [(name, solve(cell.source)) for cell in self.cells for name in exercises(cell)]


def lesson_paths(root: Path) -> list[Path]:
    paths = sorted((root / "lessons").glob("[0-9][0-9]_*.py"))
    if not paths:
        raise UserError(f"There is no lessons/NN_topic.py in {root}. Run this in the project.")
    return paths


def read_lesson(path: Path) -> Lesson:
    text = path.read_text(encoding="utf-8-sig")
    header = {}
    while line := _HEADER.match(text):
        header[line[1]], text = line[2].strip(), text[line.end() :]
    if not header.get("minutes", "").isdigit() or "teaches" not in header:
        raise UserError(f"{path.name} must begin with `# minutes: 30` and `# teaches: ...`.")
    cells = jupytext.reads(text, fmt="py:percent").cells
    if not cells or cells[0].cell_type != "markdown" or not cells[0].source.startswith("# "):
        raise UserError(f"The first cell of {path.name} must be Markdown that starts `# Title`.")
    seen: Counter[str] = Counter()
    for cell in cells:
        _check_markers(path.name, cell)
        cell.metadata.pop("lines_to_next_cell", None)
        cell.metadata.pop("lines_to_end_of_cell_marker", None)
        # Ids follow content, so that adding or editing one cell leaves the others' ids alone.
        key = " ".join(exercises(cell)) or cell.source
        seen[key] += 1
        cell.id = sha256(f"{key} {seen[key]}".encode()).hexdigest()[:8]
    title = cells[0].source.splitlines()[0].removeprefix("# ")
    return Lesson(path.stem, title, int(header["minutes"]), header["teaches"], cells)


def _check_markers(file: str, cell: NotebookNode) -> None:
    """A block that is mistyped or misplaced would reach the learner with its answer in it."""
    blocks = len(_BLOCK.findall(cell.source))
    if len(_MARKER.findall(cell.source)) != 2 * blocks:
        fault = "each `### BEGIN SOLUTION` needs its `### END SOLUTION`, on a line of its own"
    elif blocks and not exercises(cell):
        fault = 'a solution belongs in a code cell tagged "exercise" that calls check("name", ...)'
    else:
        return
    raise UserError(f"{file}, {describe(cell)}: {fault}.")


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def exercises(cell: NotebookNode) -> list[str]:
    """The names of the exercises that a cell sets."""
    if cell.cell_type != "code" or "exercise" not in tags(cell):
        return []
    return re.findall(r"""^check\(\s*["']([^"']+)["']""", cell.source, re.M)


def describe(cell: NotebookNode) -> str:
    """A cell as an author would search for it."""
    if names := exercises(cell):
        return f"exercise `{names[0]}`"
    lines = [line.strip() for line in cell.source.splitlines()]
    telling = [line for line in lines if line and not line.startswith(("with ", "###"))]
    return f"the cell `{telling[0][:70]}`" if telling else "an empty cell"


def solve(source: str) -> str:
    """The source without its solution markers."""
    return _BLOCK.sub(lambda block: block[2], source)


def blank(source: str) -> str:
    """The source with `...` in place of each solution block."""
    return _BLOCK.sub(lambda block: block[1] + _gap(block[2]), source)


def _gap(solution: str) -> str:
    try:
        last = ast.parse(dedent(solution)).body[-1]
    except (SyntaxError, IndexError):  # not statements, so a part of a list
        return "...,  # your lines here"
    if isinstance(last, ast.Expr):
        in_list = isinstance(last.value, ast.Tuple)
        return "...,  # your lines here" if in_list else "...  # your code here"
    if isinstance(last, ast.Assign):
        target = last.targets[0]
        names = target.elts if isinstance(target, ast.Tuple) else [target]
        left, right = ", ".join(map(ast.unparse, names)), ", ".join("..." for _ in names)
        return f"{left} = {right}  # your answer here"
    returns = any(isinstance(node, ast.Return) for node in ast.walk(last))
    return "return ...  # your code here" if returns else "...  # your code here"
