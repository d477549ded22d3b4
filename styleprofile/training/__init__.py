"""All that makes the shipped weights. Scoring never imports it."""
