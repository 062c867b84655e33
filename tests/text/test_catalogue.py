"""The source and the catalogue agree, so that no message can fail to be put into words."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import pytest

import poker
from poker.league.points import Formula
from poker.live.channels.table import Trouble
from poker.rules.actions import Forced, Verb
from poker.rules.games import GAMES
from poker.services import events
from poker.services.applications import queue
from poker.services.messages import mail_log
from poker.services.money import cash_requests, ledger
from poker.services.protection import limits
from poker.services.restore import movements
from poker.services.staff.roles import STAFF_ROLES, Role, Scope
from poker.services.webhooks.hooks import Style
from poker.services.webhooks.news import Topic
from poker.table.changes import terms
from poker.table.reasons import Reason
from poker.table.settings import HOUSE_TABLES, State
from poker.text.catalogue import Plural, english

SOURCE = Path(poker.__file__).parent


class Use(NamedTuple):
    where: str
    code: str  # or a family's name and its dot
    values: set[str]

    @property
    def codes(self):
        if self.code.endswith("."):
            return [code for code in english() if code.startswith(self.code)]
        return [self.code] if self.code in english() else []


def last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


@cache
def uses():
    """Wherever a message or any kind of refusal is made from a written code."""
    nodes = [
        (path.relative_to(SOURCE), node)
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call | ast.ClassDef)
    ]
    makers, classes = {"Message", "Refusal"}, [n for _, n in nodes if isinstance(n, ast.ClassDef)]
    while more := {n.name for n in classes if makers & set(map(last_name, n.bases))} - makers:
        makers |= more
    calls = [(p, n) for p, n in nodes if isinstance(n, ast.Call) and last_name(n.func) in makers]
    return [
        Use(f"{path}:{call.lineno}", code, {each.arg for each in call.keywords})
        for path, call in calls
        for code in written(call.args[-1] if call.args else None)
    ]


def written(node):
    match node:
        case ast.Constant(str(code)) | ast.JoinedStr([ast.Constant(code), *_]):
            return [code]
        case ast.JoinedStr() | ast.BinOp():
            return [ast.unparse(node)]
        case ast.IfExp():
            return written(node.body) + written(node.orelse)
    return []


def named_by(code):
    entry = english()[code]
    forms = [entry.one, entry.other] if isinstance(entry, Plural) else [entry]
    names = {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}
    return names | {entry.by} if isinstance(entry, Plural) else names


def test_every_code_in_the_source_has_english_so_none_is_english_itself():
    assert len(uses()) > 500
    assert [use[:2] for use in uses() if not use.codes] == []


def test_every_message_is_given_the_values_that_its_english_names():
    def is_right(use):
        named = set().union(*map(named_by, use.codes))
        return named <= use.values if "." in use.code else named == use.values

    assert [use for use in uses() if not is_right(use)] == []


def test_no_english_is_unused():
    """Rows that an earlier release stored can have codes that nothing makes now."""
    migrations = (SOURCE / "store/migrations/versions").glob("*_text_as_codes.py")
    migrated = re.findall(r'"([\w.]+)",', next(migrations).read_text())
    unused = english().keys() - {code for use in uses() for code in use.codes} - {*migrated}
    assert {code for code in unused if not code.startswith("ordinal.")} == {"hosts_game"}


FAMILIES = {
    "application_is": queue.State,
    "acts": Verb,
    "because": Reason,
    "board_formula": Formula,
    "board_formula_is": Formula,
    "game": GAMES,
    "game_differs": GAMES,
    "game_in_short": GAMES,
    "limit": [kind for kind in limits.Kind if not kind.is_minutes],
    "log_movement": movements.Kind,
    "mail_fault": mail_log.Fault,
    "posts": [kind.name.lower() for kind in Forced],
    "request": cash_requests.Kind,
    "request_state": cash_requests.State,
    "role_name": (Role.GUEST, Role.PLAYER, *STAFF_ROLES),
    "log_granted": STAFF_ROLES,
    **dict.fromkeys(
        ("has_role_already", "log_role", "new_role", "role_given", "role_may"),
        (Role.PLAYER, *STAFF_ROLES),
    ),
    "scope": Scope,
    "security_change": events.Change,
    "table_state": State,
    "term": terms(HOUSE_TABLES[0]),
    "transfer": ledger.Kind,
    "trouble": Trouble,
    "webhook_style": Style,
    "webhook_topic": [topic.name.lower() for topic in Topic],
    "weekday": range(7),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_has_every_member(family):
    assert {f"{family}.{member}" for member in FAMILIES[family]} - english().keys() == set()
