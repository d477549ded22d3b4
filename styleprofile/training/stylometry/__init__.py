"""What makes the shipped lexicons, typical values, emotion model and attribution odds."""
