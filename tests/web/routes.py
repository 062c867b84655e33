"""Every route, and a site in which each has something to show."""

import re
from pathlib import Path

from sqlalchemy import insert

from poker.operations import messages
from poker.services.accounts import guests, sign_ins
from poker.services.cash_nights import nights
from poker.services.hands import shares
from poker.services.money import cashier
from poker.services.money.cash_requests import Kind
from poker.services.recurrence import DAY, Recurrence
from poker.services.tournaments import opening
from poker.store.models.cash_nights import CashNightRow
from poker.table.seat import Person
from poker.tournament.presets import HOUSE_SIT_AND_GO
from poker.web.assets import files
from tests.web.client import hidden_fields


def shape(rule):
    """`/hands/<number>.<kind>`"""
    return re.sub(r"<[^>]*?(\w+)>", r"<\1>", rule.rule)


class Furnished:
    """Real money. Ada (id 1) has played hand 1 against Bob, and has asked for a deposit."""

    def __init__(self, site):
        self.site, write, now = site, site.live.database.write, site.clock.now()
        ada, _ = site.deal_heads_up()
        site.play_raked_hand()
        messages.say(site.live, "nl10", ada, "hello")
        site.sql("""INSERT INTO site_settings VALUES ('money', '"real"')""")
        site.reload_settings()
        write(lambda db: cashier.ask(db, ada.id, Kind.DEPOSIT, 20_00, "", "key", now))
        write(lambda db: shares.make(db, ada.id, 1, False, now))
        plan = nights.Plan("Friday", Recurrence.starting(now, "UTC", is_weekly=True), "nl10")
        night = {"uid": "u", "revision": 0, "changed_at": now, "is_cancelled": False}
        write(lambda db: db.execute(insert(CashNightRow), night | nights.columns_of(plan)))
        weekly = Recurrence.starting(now + DAY, "UTC", is_weekly=True)
        site.write(lambda db: opening.create_series(db, HOUSE_SIT_AND_GO, now, weekly))
        ((token,),) = site.sql("SELECT token FROM shares")
        self.values = {
            "table_id": "nl10",
            "game_id": "nl10",
            "filename": "img/logo.svg",
            "fingerprint": files.read(Path(site.app.static_folder)).fingerprint,
            "token": token,
            "seal": site.table.play.deal.commitment.hash,
        }
        self.people = {
            "visitor": None,
            "player": ada,
            "another player": site.sign_up("Cy"),
            "cashier": site.make_staff(site.sign_up("Cass"), "cashier"),
            "director": site.make_staff(site.sign_up("Dirk"), "director"),
            "moderator": site.make_staff(site.sign_up("Mo"), "moderator"),
            "staff": site.make_staff(site.sign_up("Sam")),
            "operator": site.make_staff(site.sign_up("Boss"), "operator"),
            "guest": Person(write(lambda db: guests.create(db, "Gus", now)), "Gus"),
        }

    def routes(self):
        """Each rule, with a method and a path for it."""
        for rule in self.site.app.url_map.iter_rules():
            path = re.sub(r'<any\("?([\w-]+)[^>]*>', r"\1", rule.rule)
            path = re.sub(r"<[^>]*?(\w+)>", lambda at: self.values.get(at[1], "1"), path)
            for method in sorted(rule.methods & {"GET", "POST"}):
                yield rule, method, path

    def pages(self):
        """The path and answer of every page, and of one that is missing."""
        player, operator = (self.browser(who)[0] for who in ("player", "operator"))
        paths = [
            path for rule, method, path in self.routes() if method == "GET" and not rule.websocket
        ]
        for path in (*(each for each in paths if not each.startswith("/static")), "/static/none"):
            with (operator if path.startswith("/staff") else player).get(path) as page:
                yield path, page

    def browser(self, who):
        """A client that has just signed in, and its CSRF token."""
        site, client = self.site, self.site.app.test_client()
        token = hidden_fields(client.get("/login"))
        if person := self.people[who]:
            with client.session_transaction() as session:
                now = site.clock.now()
                session["_user_id"] = site.live.database.write(
                    lambda db: sign_ins.start(db, person.id, now)
                )
        return client, token
