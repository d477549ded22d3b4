"""Opening the user's files, whatever they are for: bytes, text, tables, zip and XML."""
