"""What a club adds to a site."""

from poker.store.models.club import activity

__all__ = ["activity"]
