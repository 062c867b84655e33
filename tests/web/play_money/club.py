"""What the tests of play money do again and again."""

import secrets
from dataclasses import replace

from poker.operations.staff import balances, play_money
from poker.services.money.staff_cashier import Adjustment
from poker.services.play_money import bonuses, new_season
from poker.services.protection import restrictions
from poker.tournament.commands import Register
from poker.tournament.presets import HOUSE_SIT_AND_GO

PAGE = "/staff/play-money"


def new_key():
    return secrets.token_hex(12)


def set_balance(site, boss, person, balance):
    change = balance - site.balance(person)
    balances.adjust(site.live, Adjustment(boss.id, person.id, change, "Test", new_key()))


def give_bonus(site, amount):
    play_money.pay_bonus(site.live, None, bonuses.Bonus(amount, "Enjoy", new_key()))


def begin_season(site):
    with site.live.database.read() as connection:
        terms = new_season.terms_now(connection)
    play_money.begin_season(site.live, None, terms)


def take_a_break(site, person):
    kind, length, now = restrictions.Kind.BREAK, restrictions.SHORTEST_BREAK, site.clock.now()
    site.write(lambda db: restrictions.impose(db, person.id, kind, length, now))


def enter_event(site, *people):
    runner = site.open_tournament(replace(HOUSE_SIT_AND_GO, name="Friday", least_entrants=2))
    for person in people:
        runner.ask(Register(person, new_key()))
    return runner


def notices(site, person):
    query = f"SELECT words(text) FROM notices WHERE user_id = {person.id} ORDER BY id"
    return [text for (text,) in site.sql(query)]
