"""What a club adds to a site."""

from poker.store.models.club import activity, members

__all__ = ["activity", "members"]
