"""The terminal app: the chat, and the screens that it opens."""
