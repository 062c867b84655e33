"""Chromium's check of the shuffle against an honest server, with every disturbance at random."""
