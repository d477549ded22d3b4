"""Meaning before style: what is wrong with a candidate, whoever it sounds like."""

from assistant.checks.fault import Fault

__all__ = ["Fault"]
