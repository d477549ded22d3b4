"""Fitting a translationese detector to two labelled sets of text."""
