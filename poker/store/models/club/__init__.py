"""What a club adds to a site."""

from poker.store.models.club import (
    activity,
    api,
    applications,
    branding,
    groups,
    members,
    play_money,
    webhooks,
)

__all__ = [
    "activity",
    "api",
    "applications",
    "branding",
    "groups",
    "members",
    "play_money",
    "webhooks",
]
