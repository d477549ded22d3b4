"""What ownvoice keeps between runs: profiles, settings, contacts, history and keys."""
