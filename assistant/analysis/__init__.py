"""Explaining a style to the user: reading texts, and showing their measures."""
