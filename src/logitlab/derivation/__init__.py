"""Derivations that fail when they are wrong. docs/derivations.md says what each verdict means."""

from logitlab.derivation.chain import Derivation, as_written, derive

__all__ = ["Derivation", "as_written", "derive"]
