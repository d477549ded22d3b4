"""Multilingual sentence embeddings, from a local model or from Cohere."""
