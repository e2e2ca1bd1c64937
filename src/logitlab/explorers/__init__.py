"""The lessons' pictures. Each function returns an Explorer, which a cell displays."""

from importlib import import_module
from typing import Any

# A line for each module. It is imported on first use, so that a lesson waits only for its own.
_MODULES = {
    "lesson00": ["flights", "fit_by_hand"],
    "lesson01": ["line_or_curve", "three_scales", "weight_and_bias", "boundary"],
    "lesson02": ["tangent", "difference_error"],
    "lesson03": ["coin", "likelihood_stems"],
    "lesson04": ["likelihood_and_loss", "loss_against_squared_error"],
    "lesson05": ["gradient_arrow"],
    "lesson06": ["descent", "moving_boundary"],
    "lesson07": ["learning_rate", "feature_scaling", "race"],
    "lesson08": ["runaway", "penalty", "coefficient_paths", "validation_curve"],
    "lesson09": ["two_gaussians", "noisy_threshold", "logit_and_probit"],
    "lesson10": ["newton", "bootstrap_fan"],
    "lesson11": ["threshold", "calibration", "honest_forecast"],
    "lesson12": ["softmax_scores", "three_species"],
    "lesson13": ["own_data", "forest"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"There is no explorer {name!r}. Choose from: {', '.join(_HOMES)}.")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
