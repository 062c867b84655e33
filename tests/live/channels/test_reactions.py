import pytest

from poker.operations import messages
from poker.services.protection import restrictions
from poker.text.refusal import Refusal

WAVE = '<li data-from="3" data-reaction="wave">Ada</li>'


@pytest.fixture
def people(site):
    """Only Ada has a seat."""
    return site.sit(site.sign_up("Ada"), 3), site.sign_up("Bob"), site.sign_up("Cy")


def react(site, person, reaction="wave", table="nl10"):
    messages.react(site.live, table, person, reaction)


def test_a_reaction_reaches_those_who_are_there_and_have_not_muted_its_sender(site, people):
    ada, bob, cy = people
    screens = [site.watch(each) for each in people]
    messages.mute_name(site.live, cy.id, "Ada")
    table = site.table
    react(site, ada)
    assert [WAVE in screen.text for screen in screens] == [True, True, False]
    assert site.table is table
    assert site.sql("SELECT * FROM chat") == []
    assert WAVE not in site.watch(bob).text


def test_only_a_listed_reaction_is_shown_and_only_from_a_seat_at_that_table(site, people):
    ada, bob, cy = people
    screen = site.watch(cy)
    with pytest.raises(Refusal, match="must be one of"):
        react(site, ada, '"><b>')
    for person, table in ((bob, "nl10"), (ada, "nl50")):
        with pytest.raises(Refusal, match="sit down first"):
            react(site, person, table=table)
    assert "data-reaction" not in screen.text


def test_reactions_and_messages_share_one_limit(site, people):
    ada, screen = people[0], site.watch(people[1])
    messages.say(site.live, "nl10", ada, "hello")
    for _ in range(4):
        react(site, ada)
    with pytest.raises(Refusal, match="too many"):
        react(site, ada)
    site.clock.elapsed += 3
    react(site, ada)
    assert screen.text.count(WAVE) == 5


@pytest.mark.parametrize("kind", [restrictions.Kind.MUTE, restrictions.Kind.SUSPENSION])
def test_whoever_may_not_chat_may_not_react(site, people, kind):
    ada, screen = people[0], site.watch(people[1])
    now = site.clock.now()
    site.live.database.write(lambda db: restrictions.impose(db, ada.id, kind, None, now))
    with pytest.raises(Refusal, match="stopped you from chatting"):
        react(site, ada)
    assert WAVE not in screen.text


def test_a_message_names_its_seat_only_as_it_is_said_and_a_watchers_never(site, people):
    ada, bob, cy = people
    screen = site.watch(cy)
    messages.say(site.live, "nl10", ada, "seated")
    assert 'data-from="3"' in screen.messages[-1]
    messages.say(site.live, "nl10", bob, "watching")
    assert "watching" in screen.messages[-1]
    assert "data-from" not in screen.messages[-1] + site.watch(cy).text
