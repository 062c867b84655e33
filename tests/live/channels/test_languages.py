from collections import Counter

from markupsafe import Markup

from poker.live.channels.channel import Channel, Viewer
from poker.rules.actions import Verb
from poker.text.language import ENGLISH, language_of
from poker.text.message import Message
from poker.text.words import words
from tests.site import Screen

GERMAN = language_of("de")


def test_a_public_part_is_drawn_once_for_each_language_that_is_watching():
    drawn = Counter()

    def draw(view, language):
        drawn[view, language.tag] += 1
        return Markup("<p>{} {}</p>").format(view, language.tag)

    channel = Channel(draw, lambda id: {"own": f"own{id}"})
    viewers = [Viewer(Screen(), id, language=(ENGLISH, GERMAN)[id % 2]) for id in range(6)]
    for viewer in viewers:
        channel.join(viewer)
    drawn.clear()
    channel.show({"pot": "pot"}, private={1: {"own": "cards"}})
    channel.show_public({"odds": "odds"})
    public = {(part, tag): 1 for part in ("pot", "odds") for tag in ("en", "de")}
    assert drawn == public | {("cards", "de"): 1}
    assert viewers[0].line.messages[1:] == ["<p>pot en</p>", "<p>odds en</p>"]
    assert viewers[1].line.messages[1:] == ["<p>pot de</p><p>cards de</p>", "<p>odds de</p>"]


def test_two_people_at_one_table_read_the_same_action_in_their_own_language(site):
    people, languages = site.deal_heads_up(), (ENGLISH, GERMAN)
    viewers = [Viewer(Screen(), x.id, language=y) for x, y in zip(people, languages, strict=True)]
    for viewer in viewers:
        site.runner.join(viewer)
    name = site.table.seats[site.wait_for_turn().seat].person.name
    site.act(Verb.RAISE, 2_50)
    for viewer, amount in zip(viewers, ("$2.50", "2,50\xa0$"), strict=True):
        lines = (words(Message("acts.raise", name=name, amount=amount), it) for it in languages)
        said = [line in viewer.line.text for line in lines]
        assert said == [it is viewer.language for it in languages]
