"""The choice of whom a table or a tournament is for. templates/groups/macros.html draws it."""

from typing import Any

from wtforms import SelectChoice, SelectField

from poker.services.groups import membership
from poker.web.core.current import site
from poker.web.core.language import _

_EVERYONE = "everyone"


class GroupField(SelectField):
    """A form that is sent without it, as one drawn before the first group, changes nothing."""

    def __init__(self, **options: Any) -> None:
        super().__init__(_("Who may play"), **options)

    def offer(self, current: int | None) -> None:
        with site().database.read() as connection:
            names = {each.id: each.name for each in membership.every(connection)}
        if current:  # even if it has been deleted, or saving would open it to everyone
            names[current] = site().groups.names[current]
        self._ids = {str(id): id for id in names}
        groups = (SelectChoice(str(id), name) for id, name in names.items())
        self.choices = [SelectChoice(_EVERYONE, _("Everyone")), *groups]

    @property
    def group_id(self) -> int | None:
        return self._ids.get(self.data)


def group_as_typed(group_id: int | None) -> dict[str, str]:
    return {"group": str(group_id or _EVERYONE)}
