"""A program's own webhooks."""

from typing import Annotated

from marshmallow import Schema, fields
from marshmallow.validate import Length
from msgspec import Meta, Struct

from poker.operations.staff import webhooks
from poker.services.staff.roles import Scope
from poker.services.webhooks import hooks, posting
from poker.services.webhooks.news import SUBSCRIBABLE, Topic
from poker.web.api import inputs
from poker.web.api.access import token
from poker.web.api.inputs import ID
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource("Webhooks", "A token sees only those that it added. The console shows all.")


class Webhook(Struct):
    id: int
    url: str
    topics: list[Topic]
    secret: Annotated[str, Meta(description="For checking each post's signature.")]


class NewWebhook(Schema):
    url = inputs.text(posting.LONGEST_URL, example="https://club.example/news", required=True)
    topics = fields.List(
        inputs.choice(SUBSCRIBABLE),
        required=True,
        validate=Length(1, len(SUBSCRIBABLE)),
        metadata=inputs.about(example=[Topic.TOURNAMENT_FINISHED.value]),
    )


@blueprint.changes("/webhooks", Scope.WEBHOOKS, NewWebhook, key="unused")
def subscribe(url: str, topics: list[str]) -> Webhook:
    """Add a webhook

    For an address that this token has added before, it sets the topics and keeps the secret.
    """
    return _shown(webhooks.subscribe(site(), token().id, url, list(map(Topic, topics))))


@blueprint.changes(f"/webhooks/<{ID}:id>/remove", Scope.WEBHOOKS, key="unused")
def unsubscribe(id: int) -> Webhook:
    """Remove a webhook, with the posts that still wait"""
    with site().database.read() as connection:
        own = hooks.made_by(connection, token().id)
    found = or_404(next((each for each in own if each.id == id), None))
    webhooks.remove(site(), token().id, id)
    return _shown(found)


def _shown(webhook: hooks.Webhook) -> Webhook:
    return Webhook(webhook.id, webhook.url, list(webhook.topics), webhook.secret)
