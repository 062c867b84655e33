"""Finished tournaments, written straight into a site's database."""

import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import insert, select

from poker.services.tournaments import columns
from poker.store.models.series import SeriesRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.tournament.state import Tournament
from tests.tournament.hall import TURBO
from tests.web.client import signed_up, words
from tests.web.guests.party import person_of

NOW = datetime(2030, 2, 20, tzinfo=UTC)


def tournament_row(at, name="Event", **changes):
    structure = replace(TURBO, name=name)
    row = columns.of_structure(structure) | columns.of_progress(Tournament(0, structure))
    row |= dict.fromkeys(("created_at", "starts_at", "started_at", "ended_at"), at)
    return row | {"stage": "finished", "repeats": False} | changes


def entry_row(tournament_id, user_id, place, at, **changes):
    row = {"key": secrets.token_hex(8), "tournament_id": tournament_id, "user_id": user_id}
    row |= {"is_staff": False, "cost": 11_00, "entered_at": at, "ended_at": at, "prize": 777_77}
    return row | columns.NO_SEAT | {"is_refunded": False, "place": place} | changes


class Club:
    def __init__(self, site, ada=None):
        site.clock.elapsed = (NOW - site.clock.start).total_seconds()
        self.site, self.ada = site, ada or signed_up(site, "Ada")
        self.ids = {"Ada": person_of(site, self.ada).id}

    def id_of(self, name):
        if name not in self.ids:
            self.ids[name] = self.site.sign_up(name).id
        return self.ids[name]

    def series(self, name, game_id=None):
        when = {"first_day": NOW.date(), "at": NOW.time(), "zone": "UTC", "weekdays": "1"}
        known = tournament_row(NOW, name, game_id=game_id, stopped_at=NOW) | when
        row = {name: value for name, value in known.items() if name in SeriesRow.__table__.c}
        made = insert(SeriesRow).values(row).returning(SeriesRow.id)
        return self.site.write(lambda db: db.scalar(made))

    def played(self, order, at="2030-02-05 20:00", **changes):
        """The winner first: `Ada=Bob Cy! Di*` is a tie, a disqualification and one of staff."""
        at, entries = datetime.fromisoformat(at).replace(tzinfo=UTC), []
        for tied in order.split():
            place = len(entries) + 1
            for name, mark in re.findall(r"(\w+)([!*]?)", tied):
                more = {"!": {"disqualified_because": "Collusion"}, "*": {"is_staff": True}}
                entries.append((self.id_of(name), place, more.get(mark, {})))

        def store(db):
            db.execute(insert(TournamentRow), tournament_row(at, **changes))
            id = db.scalar(select(TournamentRow.id).order_by(TournamentRow.id.desc()))
            for user_id, place, more in entries:
                db.execute(insert(EntryRow), entry_row(id, user_id, place, at, **more))
            return id

        return self.site.write(store)

    def read(self, path="/leaderboards", client=None):
        page = (client or self.ada).get(path)
        assert page.status_code == 200
        return words(page)

    def lines(self, path="/leaderboards", client=None):
        """Each as its rank, name, points, tournaments and wins."""
        body = re.search(r"(?s)<tbody>(.*)</tbody>", (client or self.ada).get(path).text)
        rows = re.findall(r"(?s)<tr.*?</tr>", body[1] if body else "")
        return [" ".join(re.sub("<[^>]*>", " ", row).split()) for row in rows]
