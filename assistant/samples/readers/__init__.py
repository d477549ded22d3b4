"""One reader for each kind of writing sample. Each yields `Message`s from a `Source`."""
