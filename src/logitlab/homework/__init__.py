"""Graded assignments. What this module offers needs none of the instructor's dependencies."""

from logitlab.homework.questions import Question, Slip, Written
from logitlab.homework.student import Homework

__all__ = ["Homework", "Question", "Slip", "Written"]
