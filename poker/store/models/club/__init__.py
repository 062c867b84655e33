"""What a club adds to a site."""

from poker.store.models.club import activity, api, members, webhooks

__all__ = ["activity", "api", "members", "webhooks"]
