"""`fairfelt restore`. The copy is made ready beside the database, and swapped in last."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from poker.rules.refusal import Refusal
from poker.services import restoring, site_settings
from poker.services.audit import audit
from poker.services.clock import Clock
from poker.store import schema
from poker.store.engine import open_engine
from poker.store.instance import OWNER_ONLY, Instance, sync

_SUFFIXES = ("", "-wal", "-shm")
_STOP_IT_FIRST = "Nothing was changed. Stop the site, restore, and then start it again."


def run(file: Path, instance: Path) -> int:
    site, now = Instance(instance), Clock().now()
    if not file.is_file():
        raise Refusal(f"there is no file {file}.")
    try:
        with (
            site.lock(patience=0, advice=_STOP_IT_FIRST),
            tempfile.TemporaryDirectory(".restore", dir=instance) as work,
        ):
            ready = _checked_copy(file, Path(work), site)
            replaced = _read_replaced(site, Path(work), now)
            with _transaction(ready) as connection:
                outcome = restoring.make_safe(connection, replaced, now)
            kept = _swap_in(ready, site, now)
    except OSError as error:
        raise Refusal(f"cannot restore into {instance}: {error.strerror}.") from None
    print(*_report(file, outcome, kept), sep="\n")
    return 0


@contextmanager
def _transaction(database: Path) -> Iterator[Connection]:
    engine = open_engine(database, writable=True)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _copy_files(database: Path, target: Path) -> None:
    """With any log beside it. As bytes, so that even a damaged database is kept as it was."""
    for suffix in _SUFFIXES[:2]:
        if (source := Path(f"{database}{suffix}")).exists():
            (copy := Path(f"{target}{suffix}")).touch(mode=OWNER_ONLY)
            shutil.copyfile(source, copy)
            sync(copy)


def _checked_copy(file: Path, work: Path, site: Instance) -> Path:
    _copy_files(file, ready := work / "restored")
    try:
        with _transaction(ready) as connection:
            if (verdict := connection.exec_driver_sql("PRAGMA integrity_check").scalar()) != "ok":
                raise Refusal(f"it is damaged ({str(verdict).splitlines()[-1]})")
            if schema.revision_of(connection) is None:
                raise Refusal("it is not a Fairfelt database")
        schema.upgrade(ready, instance=site)
        with _transaction(ready) as connection:
            site_settings.use_currency(connection)
            if faults := audit(connection).faults:
                raise Refusal(f"its books do not balance. {faults[0].rstrip('.')}")
    except (DatabaseError, Refusal) as error:
        why = error.orig if isinstance(error, DatabaseError) else error
        raise Refusal(f"{file} was not restored, and nothing was changed: {why}.") from None
    return ready


def _read_replaced(site: Instance, work: Path, now: datetime) -> restoring.Replaced | None:
    if not site.database.exists():
        return None
    _copy_files(site.database, old := work / "replaced")
    with suppress(Refusal):  # a newer version's may still hold what is wanted
        schema.upgrade(old, instance=site)
    try:
        with _transaction(old) as connection:
            return restoring.read_replaced(connection, now)
    except Exception:  # a damaged database can fail in any way
        return None


def _swap_in(ready: Path, site: Instance, now: datetime) -> Path | None:
    kept = None
    if site.database.exists():
        kept = Path(tempfile.mkdtemp(prefix=f"replaced-{now:%Y%m%d-%H%M%S}-", dir=site.folder))
        _copy_files(site.database, kept / site.database.name)
        sync(kept)
    # The old log must go first, or SQLite would play it into the new database.
    for suffix in _SUFFIXES[1:]:
        Path(f"{site.database}{suffix}").unlink(missing_ok=True)
    ready.replace(site.database)
    sync(site.folder)
    return kept


def _report(file: Path, outcome: restoring.Outcome, kept: Path | None) -> Iterator[str]:
    yield f"Restored {file}, whose last entry is from {outcome.last_entry_at:%Y-%m-%d %H:%M} UTC."
    if kept:
        yield f"What it replaced is in {kept}."
    yield from _hands(outcome)
    for id, name in outcome.cancelled.items():
        yield (
            f"Tournament {id}, {name}, was under way in the copy. It is cancelled, "
            "and its prizes are shared among those who were still in."
        )
    yield "Every seat is cashed out, every seed is revealed and replaced, and all are signed out."
    if outcome.carried_over is None:
        yield (
            "No earlier database of this site could be read. Exclusions, deposits and "
            "withdrawals since the copy are not known: take them from your own records."
        )
    else:
        names = ", ".join(outcome.carried_over) or "none"
        yield f"Restrictions, limits and closures carried over: {names}."
        if outcome.log_entries is None:
            yield "The staff log since the copy could not be read."
        else:
            yield f"Staff log entries carried over: {outcome.log_entries or 'none'}."
        yield f"Deposits and withdrawals since the copy: {len(outcome.money_since) or 'none'}."
        yield from (f"- {line}" for line in outcome.money_since)
    yield "The site is closed to players. Start it, and open it at /staff when you are ready."


def _hands(outcome: restoring.Outcome) -> Iterator[str]:
    for number in outcome.voided:
        yield f"Hand {number} was in play in the copy, and is now void."
    lost = outcome.lost_hands
    if outcome.carried_over is None:
        yield f"Any hands from number {lost.start} on were dealt after the copy, and are lost."
    elif len(lost) > 1:
        yield f"Hands {lost[0]} to {lost[-1]} were dealt after the copy, and are lost."
    elif lost:
        yield f"Hand {lost[0]} was dealt after the copy, and is lost."
    else:
        yield "No hand was dealt after the copy."
    if lost:
        yield "Players' browsers will report that lost hands could not be checked."
    yield f"The next hand is number {outcome.next_hand:,}."
