"""A text as the segments that a model is given, and the way back to a whole."""
