"""Habits that a person can read and correct: what they are, who has them, how to apply them."""
