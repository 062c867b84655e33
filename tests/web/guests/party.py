"""A home game, and the browsers that come to it."""

import re
from dataclasses import replace

from poker.home_game import orders
from poker.home_game.commands import AsHost
from poker.home_game.tables import home_table
from poker.services.home_games import games, members
from tests.web.client import signed_up, submit


class Party:
    """Hosted by Ada, unless by the host of another. It becomes the site's table in hand."""

    def __init__(self, site, table_id="game-1", name="Friday", hosted_as=None):
        self.site, self.id, self.page = site, table_id, f"/tables/{table_id}"
        self.book = f"/games/{table_id}"
        self.browser = hosted_as.browser if hosted_as else signed_up(site, "Ada")
        self.host = hosted_as.host if hosted_as else person_of(site, self.browser)
        settings = replace(home_table(table_id, name), currency=site.live.settings.unit)
        site.write(lambda db: games.create(db, settings, self.host, site.clock.now()))
        site.table_id = table_id
        ((token,),) = site.sql(f"SELECT invite FROM games WHERE id = '{table_id}'")
        self.link = f"/invite/{token}"

    def answer(self, browser, name, **more):
        return submit(browser, self.link, name=name, adult="y", **more)

    def guest(self, name="Sam"):
        browser = self.site.app.test_client()
        assert self.answer(browser, name).location == self.page
        return browser

    def person(self, name):
        with self.site.live.database.read() as connection:
            return members.named(connection, self.id, name).person

    def order(self, order):
        self.site.live.home_games.runners[self.id].ask(AsHost(self.host.id, order))

    def deal(self, name="Sam"):
        self.site.sit(self.host, 1)
        self.site.sit(self.person(name), 2)
        self.order(orders.Play())
        self.site.wait_for_turn()


def code_on(page):
    return re.search(r'id="return-code"[^>]*>([^<]+)', page.text)[1]


def come_back(browser, name, code):
    return submit(browser, "/return", name=name, code=code)


def token_of(browser):
    with browser.session_transaction() as session:
        return session["_user_id"]


def person_of(site, browser):
    return site.signed_in_with(token_of(browser))
