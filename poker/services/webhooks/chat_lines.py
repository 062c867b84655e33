"""The news as a line for a Discord or Slack channel, in which no text is markup or a mention."""

import re
from html import escape
from typing import Any, assert_never

import msgspec

from poker.rules.units import Unit
from poker.services.api.cash_requests import CashRequest
from poker.services.api.tables import Table
from poker.services.api.tournaments import Tournament
from poker.services.applications import queue
from poker.services.webhooks import news
from poker.services.webhooks.hooks import Style
from poker.services.webhooks.news import Results, Topic
from poker.text.message import Message
from poker.text.words import words

PLACES_NAMED = 3


def body_for(style: Style, stored: bytes, site_name: str, address: str) -> bytes:
    told = msgspec.json.decode(stored)
    topic = Topic(told["type"])
    data: Any = msgspec.convert(told["data"], news.SHAPES[topic])
    line, path = _line(topic, data, site_name)
    game = data.tournament if isinstance(data, Results) else data
    if isinstance(game, Table | Tournament) and game.group:
        line = Message("chat_for_group", group=game.group, line=line)
    form = _for_discord if style is Style.DISCORD else _for_slack
    return msgspec.json.encode(form(words(line), address + path))


def _for_discord(text: str, link: str) -> dict[str, Any]:
    # A backslash makes any mark plain. Angle brackets keep the link from unfolding.
    plain = re.sub(r"[\\*_~`|<>\[\]#@:-]", r"\\\g<0>", text)
    return {"content": f"{plain}\n<{link}>", "allowed_mentions": {"parse": []}}


def _for_slack(text: str, link: str) -> dict[str, Any]:
    plain = {"type": "plain_text", "text": escape(text, quote=False), "emoji": False}
    linked = {"type": "mrkdwn", "text": f"<{escape(link, quote=False)}>", "verbatim": True}
    blocks = [{"type": "section", "text": plain}, {"type": "context", "elements": [linked]}]
    # `text` is what a phone's notification shows.
    return {"text": plain["text"], "mrkdwn": False, "unfurl_links": False, "blocks": blocks}


def _line(topic: Topic, data: Any, site_name: str) -> tuple[Message, str]:
    """With the path of its page."""
    match topic:
        case Topic.SIGNED_UP:
            return Message("chat_signed_up", name=data.name), f"/staff/players/{data.id}"
        case Topic.APPLIED:
            return Message("someone_waits"), queue.STAFF_PAGE
        case Topic.CASH_ASKED | Topic.CASH_SETTLED:
            return _of_request(topic, data), f"/staff/cashier/{data.id}"
        case Topic.TABLE_STARTED:
            return _of_table(data), f"/tables/{data.id}"
        case Topic.TOURNAMENT_STARTED:
            line = Message("chat_tournament_started", name=data.name, count=data.entries)
            return line, f"/tournaments/{data.id}"
        case Topic.TOURNAMENT_FINISHED:
            return _of_results(data), f"/tournaments/{data.tournament.id}"
        case Topic.TOURNAMENT_CANCELLED:
            line = Message("chat_tournament_cancelled", name=data.tournament.name)
            return line, f"/tournaments/{data.tournament.id}"
        case Topic.REPORTED:
            line = Message("chat_reported", topic=Message(f"topic.{data.topic}"))
            return line, f"/staff/review/{data.id}"
        case Topic.TEST:
            return Message("chat_test", site=site_name), "/"
        case _:
            assert_never(topic)


def _of_request(topic: Topic, asked: CashRequest) -> Message:
    request = Message(f"request.{asked.kind}", amount=Unit(asked.currency).amount(asked.amount))
    if topic is Topic.CASH_ASKED:
        return Message("chat_cash_asked", name=asked.player.name, request=request)
    state = Message(f"request_state.{asked.state}")
    return Message("chat_cash_settled", name=asked.player.name, request=request, state=state)


def _of_table(table: Table) -> Message:
    small, big = map(Unit(table.currency).amount, (table.small_blind, table.big_blind))
    return Message(
        "chat_table_started",
        name=table.name,
        small=small,
        big=big,
        taken=len(table.seats),
        seats=table.seat_count,
    )


def _of_results(results: Results) -> Message:
    event, money = results.tournament, Unit(results.tournament.currency).amount
    places = tuple(
        Message("chat_place_and_prize", place=each.place, name=each.player.name, prize=money(won))
        if (won := each.prize + each.bounties)
        else Message("chat_place", place=each.place, name=each.player.name)
        for each in results.entries[:PLACES_NAMED]
        if each.place
    )
    return Message("chat_tournament_finished", name=event.name, count=event.entries, places=places)
