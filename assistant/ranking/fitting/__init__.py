"""Fits the shipped weights of the meaning score and the ranker. Never imported when ranking."""
