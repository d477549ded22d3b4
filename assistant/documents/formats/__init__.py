"""One module for each format. Each has `read(content, name, options) -> Document`."""
