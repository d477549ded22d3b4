"""HTML and XML, which several formats hold, read so that every part keeps its place."""
