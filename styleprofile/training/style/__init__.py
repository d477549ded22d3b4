"""Training the style model. `run.train` goes through the stages."""
