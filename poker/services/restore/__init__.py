"""Putting an old copy of the database back to work, without losing what came after it."""
