"""The style model: several views of a sentence, each set against a person, then fused."""
