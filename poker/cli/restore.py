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
from poker.services import second_factor, site_settings
from poker.services.audit import audit
from poker.services.clock import Clock
from poker.services.restore import replaced, restoring
from poker.services.restore.numbers import numbers_in
from poker.store import opening, schema, snapshot
from poker.store.backup import Backups
from poker.store.engine import open_engine
from poker.store.instance import OWNER_ONLY, TWO_STEP_KEY, Instance, sync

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
            later = _read_later(ready, site, now)
            with _transaction(ready) as connection:
                outcome = restoring.make_safe(connection, later, now)
                locked_out = second_factor.locked_out(connection, site.two_step_cipher())
            kept = _swap_in(ready, site, now)
            opening.note_site(site)
    except OSError as error:
        raise Refusal(f"cannot restore into {instance}: {error.strerror}.") from None
    print(*_report(file, outcome, kept), sep="\n")
    if locked_out:
        print(
            f"Accounts whose two-step sign-in needs another key: {locked_out}. Before you start, "
            f"copy {TWO_STEP_KEY} from the old machine over {instance / TWO_STEP_KEY}. "
            "Without it only their recovery codes work."
        )
    return 0


@contextmanager
def _transaction(database: Path, keep: bool = True) -> Iterator[Connection]:
    engine = open_engine(database, writable=True)
    try:
        with engine.begin() if keep else engine.connect() as connection:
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


def _read_later(ready: Path, site: Instance, now: datetime) -> replaced.Replaced | None:
    """The database, or if that cannot be read, the newest backup that knows more than the copy."""
    site_id, copies = snapshot.site_in(ready), Backups(site, site.config().backup_folder).copies()
    backups = [each.path for each in copies if each.site_id == site_id]
    with _transaction(ready) as connection:
        copied_at = numbers_in(connection).last_entry_at
    for number, source in enumerate((site.database, *reversed(backups))):
        _copy_files(source, scratch := ready.with_name(f"later-{number}"))
        with suppress(Exception):  # a damaged database can fail in any way
            # Another site's is no use: such as the empty one that a new machine's first start made.
            if snapshot.site_in(scratch) == site_id:
                with suppress(Refusal):  # a newer version's may still hold what is wanted
                    schema.upgrade(scratch, instance=site)
                with _transaction(scratch, keep=False) as connection:
                    later = replaced.read(connection, source != site.database, now)
                is_older = later.is_a_backup and later.numbers.last_entry_at < copied_at
                return None if is_older else later
    return None


def _swap_in(ready: Path, site: Instance, now: datetime) -> Path | None:
    kept = None
    if any(site.folder.glob(f"{site.database.name}*")):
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
    yield f"Restored {file}, whose last entry is from {outcome.copied_at:%Y-%m-%d %H:%M} UTC."
    if kept:
        yield f"What it replaced is in {kept}."
    yield from _hands(outcome)
    for id, name in outcome.ended.tournaments.items():
        yield (
            f"Tournament {id}, {name}, was under way in the copy. It is cancelled, "
            "and its prizes are shared among those who were still in."
        )
    yield "Every seat is cashed out, every seed is revealed and replaced, and all are signed out."
    if all(each.knows_accounts for each in outcome.gaps):
        yield "Accounts, passwords, two-step sign-in, restrictions and closures are up to date."
    if outcome.gaps:
        since = f"{outcome.gaps[0].known_until:%Y-%m-%d %H:%M} UTC"
        yield f"Some things since {since} are not known. The reconciliation page says which."
    yield f"Movements of money to apply again: {outcome.waiting or 'none'}."
    yield "The site is closed to players. Start it, and finish at /staff/reconciliation."


def _hands(outcome: restoring.Outcome) -> Iterator[str]:
    for number in outcome.ended.hands:
        yield f"Hand {number} was in play in the copy, and is now void."
    lost = outcome.lost_hands
    if outcome.gaps:
        yield f"Any hands from number {lost.start} on were dealt after the copy, and are lost."
    elif len(lost) > 1:
        yield f"Hands {lost[0]} to {lost[-1]} were dealt after the copy, and are lost."
    elif lost:
        yield f"Hand {lost[0]} was dealt after the copy, and is lost."
    else:
        yield "No hand was dealt after the copy."
    if lost:
        yield "Players' browsers will report that lost hands could not be checked."
    yield f"The next hand is number {lost.stop:,}."
