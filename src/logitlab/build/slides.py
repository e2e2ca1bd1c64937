"""Slides."""

from nbformat import NotebookNode


def lay_out(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.metadata.slideshow = {"slide_type": "slide"}
