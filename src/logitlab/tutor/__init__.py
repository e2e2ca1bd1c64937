"""Judges answers, and says what is wrong with the wrong ones."""
