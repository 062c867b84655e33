"""Each browser's notebook, set against the hands that the database says it was dealt."""

import json
from collections import Counter

from poker.rules.shuffle import NO_CLIENT_SEED

HARMLESS = ("verified", "late", "anotherTry")


def alarms(person):
    book = person.book
    found = [*book.get("evidence", ()), *filter(None, [book.get("alarm")]), *person.script_errors]
    return [f"{person.name}: {each}" for each in found]


def open_notes(person):
    return [note for note in person.notes.values() if note["isOpen"]]


def reckon(server, people):
    """Returns the counts, and the faults. A hand counts for each browser, unless "distinct"."""
    query = "SELECT record FROM hands WHERE ended_at IS NOT NULL ORDER BY number"
    records = [json.loads(text) for (text,) in server.sql(query)]
    counts, faults = Counter(), []
    for person in people:
        faults += alarms(person)
        faults += [f"{person.name} still waits for {note}" for note in open_notes(person)]
        faults += [f"{person.name}: {fault}" for fault in _compare(person, records, counts)]

    noted = {number for person in people for number in person.notes}
    counts["distinct hands noted"] = len(noted)
    for record in (record for record in records if record["number"] in noted):
        counts["distinct hands in tournaments"] += _tournament_of(record) is not None
        counts["distinct hands with an all-in"] += any(each[-1] for each in record["actions"])
        counts["distinct hands run twice"] += "second_board" in record
    return counts, faults


def _compare(person, records, counts):
    storage, notes, before = person.read_storage(), dict(person.notes), None
    counts["page loads"] += int(storage["loads"])
    tally = Counter(person.book.get("earlier")) + Counter(
        x["status"] for x in person.book.get("notes", ())
    )
    if tally != (read := Counter(note["status"] for note in notes.values())):
        yield f"the notebook counts {tally}, but its notes were {read}"

    for record in records:
        own = next((each for each in record["players"] if each["name"] == person.name), None)
        if own is None:
            continue
        number, is_moved, before = record["number"], _is_moved(before, record), record
        counts["hands dealt"] += 1
        counts["table moves"] += is_moved
        if (note := notes.pop(number, None)) is None:
            drawn = storage.get(f"hand {number}")
            counts[f"hands left out: {'its page closed at once' if drawn else 'never drawn'}"] += 1
            counts["table moves, then a hand left out"] += is_moved
            if drawn == "stayed":
                yield f"hand {number} was drawn, and has no note"
            continue
        counts[f"hands {note['status']}"] += 1
        if note["status"] == "late":
            has_none = own["client_seed"] == NO_CLIENT_SEED
            # Only a page that saw the deal come knows what the table held before it.
            where = "its page saw the deal" if "held" in note else "its page was loading or cut off"
            counts[f"hands late: {'first at a seat' if has_none else where}"] += 1
            counts["table moves, then a late hand"] += is_moved
        if note["status"] not in HARMLESS or note["seen"][str(own["seat"])] != [own["cards"]]:
            yield f"hand {number} has the note {note}"
        others = set(record.get("shown_by_choice", ())) - {own["seat"]}
        counts["shows by choice that were checked"] += sum(str(x) in note["seen"] for x in others)
    if notes:
        yield f"it has notes of hands that it was not dealt: {sorted(notes)}"


def _tournament_of(record):
    id = record["table"]["id"]
    return id.rpartition("-")[0] if id.startswith("tourney-") else None


def _is_moved(before, record):
    is_elsewhere = before is not None and before["table"]["id"] != record["table"]["id"]
    return is_elsewhere and _tournament_of(before) == _tournament_of(record)
