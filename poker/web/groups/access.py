"""Whether whoever is asking may see what is for a group."""

from flask_login import current_user
from werkzeug.exceptions import Forbidden

from poker.services.groups.membership import OVERSEERS
from poker.text.message import Message
from poker.web.core.current import signed_in, site
from poker.web.core.language import lazy_, say


class ForGroupOnly(Forbidden):
    name = lazy_("Members only")


def own_groups() -> frozenset[int]:
    """Those for which they may play."""
    return site().groups.of(signed_in().person.id) if current_user.is_authenticated else frozenset()


def seen_groups() -> frozenset[int]:
    is_overseer = current_user.is_authenticated and signed_in().role in OVERSEERS
    return frozenset(site().groups.names) if is_overseer else own_groups()


def may_see(group_id: int | None) -> bool:
    return group_id is None or group_id in seen_groups()


def check_may_see(group_id: int | None) -> None:
    if group_id is None or may_see(group_id):
        return
    if not current_user.is_authenticated or signed_in().is_guest:  # who are not told its name
        raise ForGroupOnly(say(Message("for_a_group_only")))
    raise ForGroupOnly(say(Message("for_group_only", group=site().groups.names[group_id])))
