"""What a user does with a profile: enrol it, read its card, change it, and see it on a map."""
