"""Planning a home game's next night, and answering."""

from poker.live.jobs.next_nights import notify
from poker.live.site import Site
from poker.operations.writing import write
from poker.services.next_nights import answers, planning
from poker.services.next_nights.answers import Answer
from poker.services.recurrence import Recurrence


def set_date(site: Site, game_id: str, by: int, when: Recurrence, seen: str) -> None:
    """`seen`, here and below, is the edition of the plan that was on their page."""
    news = write(site, lambda db, now: planning.set_date(db, game_id, by, when, seen, now))
    notify(site, game_id, news)


def call_off(site: Site, game_id: str, by: int, seen: str) -> None:
    news = write(site, lambda db, now: planning.call_off(db, game_id, by, seen, now))
    notify(site, game_id, news)


def answer(site: Site, game_id: str, user_id: int, said: Answer, seen: str) -> None:
    write(site, lambda db, now: answers.give(db, game_id, user_id, said, seen, now))
