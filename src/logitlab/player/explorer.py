"""The description of a picture, from which come the widget, the still and the GIF."""

import os
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

from PIL.Image import Image

from logitlab.player import cells, stills
from logitlab.player.controls import Control, Points, Slider, State
from logitlab.player.frames import Mark
from logitlab.player.panel import Panel
from logitlab.player.style import INK
from logitlab.player.widget import Player

SHARP = 2  # a still has this many dots to a CSS pixel


class Explorer:
    """Panels, the numbers beside them and the sliders that move both. With no control, a still.

    `alt` says what the picture shows, for a reader who cannot see it.
    """

    def __init__(self, alt: str, **sliders: Slider) -> None:
        self.alt, self.sliders = alt, sliders
        self.controls: dict[str, Control] = dict(sliders)
        self.played = next((name for name, slider in sliders.items() if slider.play), None)
        self.panels: list[Panel] = []
        self.readouts: list[Mark] = []

    def panel(self, width: int = 420, height: int = 320, left: int = 64, **settings: Any) -> Panel:
        """The next panel. `left` is the margin for the y axis; `settings` go to `Axes.set`."""
        self.panels.append(Panel(width, height, left, settings))
        return self.panels[-1]

    def number(self, label: str, text: Callable[..., str], color: str = INK) -> None:
        """A labelled value in large type."""
        self.readouts.append(Mark("number", text, {"label": label, "color": color}))

    def note(self, text: Callable[..., str], color: str = INK) -> None:
        """A sentence under the picture. It may be empty."""
        self.readouts.append(Mark("note", text, {"color": color}))

    def editable(
        self,
        panel: Panel,
        name: str,
        noun: str,
        start: Iterable[tuple[float, float]],
        xs: list[float],
        ys: list[float],
    ) -> None:
        """A control `name`: a tuple of (x, y) that the reader edits in `panel`. Marks draw it."""
        self.controls[name] = Points(noun, xs, ys, tuple((float(x), float(y)) for x, y in start))
        panel.handles.append({"points": name})

    @property
    def plays(self) -> bool:
        return self.played is not None

    @property
    def marks(self) -> list[Mark]:
        return [mark for panel in self.panels for mark in panel.marks] + self.readouts

    def state(self, **values: Any) -> State:
        """Every control at its start, except those given. A slider takes its nearest value."""
        followed = {name for mark in self.marks for name in mark.follows}
        if unknown := (followed | values.keys()) - self.controls.keys():
            raise ValueError(
                f"There is no control {min(unknown)!r}. This explorer has: "
                f"{', '.join(self.controls) or 'none'}."
            )
        state = {name: values.get(name, each.start) for name, each in self.controls.items()}
        return state | {n: s.values[s.index(state[n])] for n, s in self.sliders.items()}

    def read(self, **values: Any) -> dict[str, str]:
        """The numbers shown at these values, by label, and any note as "note"."""
        state = self.state(**values)
        return {m.look.get("label", "note"): m.frames(state, {}).texts[0][0] for m in self.readouts}

    def save_still(self, path: str | Path, **values: Any) -> None:
        """Writes a PNG. A slider with Play is at its end, unless it is given."""
        Path(path).write_bytes(stills.png(stills.joined(self._tiles(values))))

    def save_gif(self, path: str | Path, slider: str | None = None, **values: Any) -> None:
        """Writes a GIF of one slider's sweep: by default the one with Play, or else the first."""
        name = slider or self.played or next(iter(self.sliders), "")
        if name not in self.sliders:
            raise ValueError(f"A GIF needs one of the explorer's sliders: {list(self.sliders)}.")
        swept = self.sliders[name]
        states = [self.state(**values | {name: value}) for value in swept.values]
        frames = map(stills.joined, stills.tiles(self, states, scale=1))
        Path(path).write_bytes(stills.gif(list(frames), swept.play or 12))

    def _tiles(self, values: State) -> list[Image]:
        end = {self.played: self.sliders[self.played].values[-1]} if self.played else {}
        return next(stills.tiles(self, [self.state(**end | values)], SHARP))

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        tiles = self._tiles({})
        whole = stills.joined(tiles)
        # JupyterLab and nbconvert take alt text from HTML only. A still's panels wrap on a phone.
        parts = [whole] if self.controls or self.readouts else tiles
        alts = [self.alt, *["The next panel of the same picture."] * (len(parts) - 1)]
        html = "".join(_img(part, alt, whole) for part, alt in zip(parts, alts, strict=True))
        bundle: dict[str, Any] = {
            "text/plain": self.alt,
            "image/png": _base64(whole),
            "text/html": html,
        }
        kernel = not os.environ.get("LOGITLAB_NO_KERNEL")
        player = None
        if any(kernel or not control.live for control in self.controls.values()):
            player = Player(self, kernel)
            view = {"version_major": 2, "version_minor": 0, "model_id": player.box.model_id}
            bundle["application/vnd.jupyter.widget-view+json"] = view
        elif self.controls:
            bundle["text/html"] += "<p><em>To change this picture, run the notebook.</em></p>"
        cells.remember(self, player)
        return bundle, {"image/png": {"width": whole.width // SHARP, "alt": self.alt}}


def _base64(image: Image) -> str:
    return b64encode(stills.png(image)).decode()


def _img(part: Image, alt: str, whole: Image) -> str:
    """Parts shrink together to three quarters of their size, as live panels do, and then wrap."""
    width = part.width // SHARP
    limits = (
        f"max-width: {100 * part.width // whole.width}%; min-width: min(100%, {0.75 * width}px)"
    )
    return (
        f'<img src="data:image/png;base64,{_base64(part)}" alt="{escape(alt)}" '
        f'width="{width}" style="display: inline-block; margin: 0; {limits}">'
    )
