"""Frees what a cell showed before, when it runs again. Jupyter would keep all of it for ever."""

from typing import NamedTuple

from IPython import get_ipython

from logitlab.player.widget import Player


class Shown(NamedTuple):
    run: str
    explorer: object
    player: Player | None


_shown: dict[str, list[Shown]] = {}  # by the cell's id


def remember(explorer: object, player: Player | None) -> None:
    shell = get_ipython()
    request = getattr(shell, "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if shell is None or cell is None:
        return
    run = request["header"]["msg_id"]
    earlier = _shown.get(cell, [])
    if earlier and earlier[0].run != run:
        results = shell.user_ns["Out"]
        for old in earlier:
            if old.player:
                old.player.close()
            for count in [count for count, result in results.items() if result is old.explorer]:
                shell.drop_by_id({f"_{count}": results.pop(count)})
        earlier = []
    _shown[cell] = [*earlier, Shown(run, explorer, player)]
