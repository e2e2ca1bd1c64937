"""Pictures that move. docs/explorers.md shows how to describe one."""

from logitlab.player.controls import Slider, between
from logitlab.player.explorer import Explorer
from logitlab.player.panel import Panel, gaps
from logitlab.player.style import (
    BLUE,
    CLASSES,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    PURPLE,
    styled,
)

__all__ = [
    "BLUE",
    "CLASSES",
    "Explorer",
    "GOLD",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PALE",
    "PURPLE",
    "Panel",
    "Slider",
    "between",
    "gaps",
    "styled",
]
