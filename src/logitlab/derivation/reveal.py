"""A derivation shown a line at a time."""

from html import escape
from typing import Any

import ipywidgets as widgets

from logitlab.derivation.chain import Derivation


class Reveal(widgets.VBox):
    """Every stage is typeset once, in the same place, so that stepping moves nothing."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation, count = derivation, len(derivation.lines)
        self.stages = [
            widgets.HTMLMath(
                escape(rf"$\displaystyle {derivation.latex(shown)}$"),
                layout={"grid_area": "1 / 1"},
            )
            for shown in range(1, count + 1)
        ]
        self.line = widgets.IntSlider(1, min=1, max=count, description="Line")
        self.line.observe(self._show, "value")
        self.next = widgets.Button(description="Next line")
        self.next.on_click(self._advance)
        self._show()
        super().__init__([widgets.GridBox(self.stages), widgets.HBox([self.next, self.line])])

    def _advance(self, button: widgets.Button) -> None:
        self.line.value += 1

    def _show(self, change: Any = None) -> None:
        for shown, stage in enumerate(self.stages, 1):
            stage.layout.visibility = "visible" if shown == self.line.value else "hidden"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and for a reader who has no kernel, the whole derivation."""
        data, metadata = self.derivation._repr_mimebundle_()
        return {**super()._repr_mimebundle_(**options), **data}, metadata
