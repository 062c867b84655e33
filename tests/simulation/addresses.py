"""Every address that somebody can ask for, from the URL map, so that no new route is missed."""

import re
from itertools import product

from poker.web.core.access import access_of

_VARIABLE = re.compile(r"<[^>]*?(\w+)>")
_ASKED_BY_QUERY = {
    "/fairness": ("hand=<number>", "shared=<token>"),
    "/report": ("hand=<number>",),
    "/hands/last/<table_id>": ("before=<before>",),
}
# These name no hand, so any value does. A variable that is neither here nor given is an error.
_IDLE = (
    "key",
    "handle",
    "night",
    "night_id",
    "series_id",
    "season",
    "seat",
    "user_id",
    "message_id",
    "request_id",
    "case_id",
    "import_id",
    "movement_id",
    "invitation_id",
)


def routes_for(app, who, websocket=False):
    """Those that are open to them. tests/web/core/test_access.py shows that the rest are shut."""
    for rule in app.url_map.iter_rules():
        is_a_read = "GET" in rule.methods and rule.websocket == websocket
        if (
            is_a_read
            and not rule.rule.startswith("/static")
            and access_of(app, rule.endpoint) <= who
        ):
            yield re.sub(r"(?<=/nights/)<.*?>", "<night>", rule.rule)
            yield from (f"{rule.rule}?{query}" for query in _ASKED_BY_QUERY.get(rule.rule, ()))


def expand(route, **given):
    """Each of its paths, with the values that were put in."""
    given = dict.fromkeys(_IDLE, (1,)) | given
    choices = {
        at[1]: re.findall(r"[\w-]+", listed[1])
        if (listed := re.match(r"<any\((.*)\)", at[0]))
        else given[at[1]]
        for at in _VARIABLE.finditer(route)
    }
    for values in product(*choices.values()):
        yield _VARIABLE.sub("{}", route).format(*values), dict(zip(choices, values, strict=True))
