"""Sending the posts that are due: one at a time to each webhook, so that none delays another."""

import logging
from typing import TYPE_CHECKING

import gevent

from poker.services.webhooks import chat_lines, deliveries, hooks, posting
from poker.services.webhooks.deliveries import Delivery, Outcome
from poker.services.webhooks.hooks import Style, Webhook
from poker.store.database import WriteFailed
from poker.text.message import Message

if TYPE_CHECKING:
    from poker.live.site import Site

log = logging.getLogger(__name__)

AFTER_A_FAILED_WRITE = 60.0  # since the same post is then due again


class Webhooks:
    def __init__(self, site: "Site") -> None:
        self._site = site
        self.senders: dict[int, gevent.Greenlet] = {}  # by webhook

    def send_due(self) -> None:
        self.senders = {id: sender for id, sender in self.senders.items() if not sender.dead}
        with self._site.database.read() as connection:
            due = deliveries.webhooks_with_due(connection, self._site.clock.now())
        for id in due:
            if id not in self.senders:
                self.senders[id] = gevent.spawn(self._send_all, id)

    def close(self) -> None:
        """A post that is cut short is still due."""
        gevent.killall(list(self.senders.values()))

    def _send_all(self, webhook_id: int) -> None:
        try:
            while self._send_next(webhook_id):
                pass
        except WriteFailed as failure:
            log.error("Cannot save: %s", failure)
            gevent.sleep(AFTER_A_FAILED_WRITE)

    def _send_next(self, webhook_id: int) -> bool:
        """Whether to go on at once."""
        database, clock = self._site.database, self._site.clock
        with database.read() as connection:
            webhook = hooks.find(connection, webhook_id)
            delivery = deliveries.next_due(connection, webhook_id, clock.now())
        if not (webhook and webhook.is_on and delivery):
            return False
        if delivery.is_stale(webhook, clock.now()):
            database.write(lambda db: deliveries.drop_stale(db, delivery.id))
            return True
        outcome = self._try(webhook, delivery)
        database.write(lambda db: deliveries.note_try(db, delivery, outcome, clock.now()))
        return outcome.fault is None

    def _try(self, webhook: Webhook, delivery: Delivery) -> Outcome:
        site, body = self._site, delivery.body
        try:
            if webhook.style is Style.SIGNED:
                headers = posting.signed(
                    webhook.secret, delivery.message_id, body, site.clock.now()
                )
            else:
                headers = {}
                body = chat_lines.body_for(webhook.style, body, site.settings.name, site.address)
            return posting.post(webhook.url, body, headers, site.config.webhook_networks)
        except Exception:  # a fault of ours, which must not keep the rest waiting
            log.exception("Cannot send delivery %d", delivery.id)
            return Outcome(Message("delivery_fault"))
