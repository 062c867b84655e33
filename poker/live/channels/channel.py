"""The sockets that watch one page, and what each has been sent."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from poker.live.channels.outbox import CloseCode
from poker.rules.units import Unit
from poker.text.language import ENGLISH, Language
from poker.text.message import Message

# View values by the id of the element that shows them.
Parts = Mapping[str, object]
Draw = Callable[[object, Language], str]

NOBODY = 0  # the id of a visitor who is not signed in


class Render(Protocol):
    def __call__(self, view: object, language: Language = ENGLISH, unit: Unit | None = None) -> str:
        """Its amounts are in `unit`, or else in the site's currency."""


class NoticeView(NamedTuple):
    """A passing message to one person."""

    text: Message
    is_error: bool = False


class Line(Protocol):
    def send(self, message: str) -> None: ...
    def close(self, code: CloseCode) -> None: ...


@dataclass(eq=False)
class Viewer:
    line: Line
    person_id: int = NOBODY
    sign_in: str = field(default="", repr=False)  # its id
    table_id: str = ""  # on a table's page
    is_hidden: bool = False  # as in a tab behind another, or on a locked phone
    sitting_at: str = ""  # on another page that sums up a sitting: its table's id, or ANY_TABLE
    language: Language = ENGLISH


def nothing(person_id: int) -> Parts:
    return {}


class Shared(dict[Language, str]):
    """Views that many are sent. They are drawn when first wanted, once for each language."""

    def __init__(self, render: Draw, views: Iterable[object]) -> None:
        self._render, self._views = render, tuple(views)

    def __missing__(self, language: Language) -> str:
        self[language] = "".join([self._render(view, language) for view in self._views])
        return self[language]


class Channel:
    """Renders what is public once for each language, and sends a viewer only what changed.

    Nothing here yields, so a viewer cannot join half-way through an update.
    """

    def __init__(self, render: Draw, private: Callable[[int], Parts] = nothing) -> None:
        self._render = render
        self._private = private
        self.public: dict[str, object] = {}
        self._sent: dict[Viewer, dict[str, object]] = {}  # the private parts

    @property
    def viewers(self) -> Collection[Viewer]:
        return self._sent.keys()

    @property
    def person_ids(self) -> frozenset[int]:
        return frozenset(viewer.person_id for viewer in self._sent)

    def page_for(self, person_id: int) -> Parts:
        return {**self.public, **self._private(person_id)}

    def sent_to(self, viewer: Viewer) -> Parts:
        return self._sent[viewer]

    def join(self, viewer: Viewer) -> None:
        self._sent[viewer] = {}
        shared = Shared(self._render, self.public.values())[viewer.language]
        self._send(viewer, shared, self._private(viewer.person_id))

    def leave(self, viewer: Viewer) -> None:
        self._sent.pop(viewer, None)

    def forget_viewers(self) -> None:
        self._sent.clear()

    def show(
        self,
        public: Parts,
        as_news: Parts | None = None,
        private: Mapping[int, Parts] | None = None,
    ) -> None:
        """Update these public parts, and everyone's private ones, or just those in `private`.

        A part that only grows can have its addition in `as_news`, which is sent in its place.
        """
        shared = Shared(self._render, self._changes(public, as_news or {}))
        for viewer in self._sent:
            id = viewer.person_id
            own = self._private(id) if private is None else private.get(id)
            self._send(viewer, shared[viewer.language], own)

    def show_public(self, public: Parts) -> None:
        if changes := self._changes(public, {}):
            shared = Shared(self._render, changes)
            for viewer in self._sent:
                self._send(viewer, shared[viewer.language], None)

    def show_to(self, viewer: Viewer, private: Parts) -> None:
        self._send(viewer, "", private)

    def notify(self, person_id: int, notice: NoticeView) -> None:
        for viewer in self._sent:
            if viewer.person_id == person_id:
                viewer.line.send(self._render(notice, viewer.language))

    def resend_countdowns(self) -> None:
        """The parts whose `counts_down` is true, with the time that is left now."""
        shared = self._countdowns(self.public)
        for viewer, sent in self._sent.items():
            own = self._countdowns(sent)
            self._send(viewer, shared[viewer.language] + own[viewer.language], None)

    def _send(self, viewer: Viewer, message: str, private: Parts | None) -> None:
        if private:
            sent, language = self._sent[viewer], viewer.language
            changed = [part for id, part in private.items() if sent.get(id) != part]
            message += "".join([self._render(part, language) for part in changed])
            sent.update(private)
        if message:
            viewer.line.send(message)

    def _changes(self, public: Parts, as_news: Parts) -> list[object]:
        to_send: list[object] = []
        for id, part in public.items():
            if (old := self.public.get(id)) != part:
                self.public[id] = part
                to_send += [as_news[id]] if id in as_news else _in_place_of(old, part)
        return to_send

    def _countdowns(self, parts: Parts) -> Shared:
        return Shared(self._render, (x for x in parts.values() if getattr(x, "counts_down", False)))


def _in_place_of(old: object, part: Any) -> list[object]:
    """A part with a `since` method can name the pieces of it that have changed."""
    return part.since(old) if type(old) is type(part) and hasattr(part, "since") else [part]
