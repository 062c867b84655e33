"""Webhooks, in the console."""
