"""The per-pair diff, and every score and table that follows from it."""
