"""Each operation checks the right to act itself, whatever page or program calls it."""

import inspect

import pytest

from poker.home_game import orders
from poker.operations import home_games, hosting
from poker.text.refusal import Refusal
from tests.web.guests.party import Party


def test_only_the_host_can_give_any_order(site):
    party = Party(site)
    party.guest()
    sam, before = site.sit(party.person("Sam"), 1), site.game
    given = {"site": site.live, "game_id": party.id, "by": sam.id, "person_id": sam.id}
    given |= {"table": site.table.settings, "key": "key", "amount": 1_00, "seen": ("", 0)}
    given |= dict.fromkeys(("is_settled", "is_required", "is_approved", "is_called"), True)
    operations = [
        each
        for name, each in inspect.getmembers(hosting, inspect.isfunction)
        if name[0] != "_" and each.__module__ == hosting.__name__
    ]
    assert hosting.end in operations
    for operation in operations:
        with pytest.raises(Refusal, match="Only the host"):
            operation(*map(given.get, inspect.signature(operation).parameters))
    assert site.game is before


def test_only_the_host_can_reopen_a_game(site):
    party = Party(site)
    party.guest()
    party.order(orders.End())
    with pytest.raises(Refusal, match="Only the host"):
        home_games.reopen(site.live, party.id, party.person("Sam").id)
    home_games.reopen(site.live, party.id, party.host.id)
    assert not site.game.is_ending
