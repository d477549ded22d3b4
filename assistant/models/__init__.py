"""Hosted and embedded models, behind the one interface in `base`."""
