"""From a paragraph's pieces to segments with markers and back, the same for every format."""
