import pytest

from poker.operations import messages
from poker.text.refusal import Refusal

DAY = 24 * 3600


@pytest.fixture
def people(site):
    return [site.sign_up(name) for name in ("Ada", "Bob", "Cy")]


def say(site, person, text, table="nl10"):
    messages.say(site.live, table, person, text)


def test_all_who_watch_a_table_read_its_chat_and_no_other(site, people):
    ada, bob, cy = people
    early = site.watch(bob)
    say(site, ada, "good luck")
    say(site, ada, "elsewhere", table="nl50")
    site.restart()
    for screen in (early, site.watch(cy)):
        assert "good luck" in screen.text
        assert "elsewhere" not in screen.text


def test_a_message_is_text_and_never_markup(site, people):
    screen = site.watch(people[1])
    say(site, people[0], '<img src=x hx-get="/logout"> &amp; {{ 7 * 7 }}\u202e\x00\n\n ok')
    assert "&lt;img src=x hx-get=&#34;/logout&#34;&gt; &amp;amp; {{ 7 * 7 }} ok<" in screen.text


def test_a_message_has_at_most_200_characters(site, people):
    say(site, people[0], "🂡" * 200)
    with pytest.raises(Refusal, match="at most 200 characters, not 201"):
        say(site, people[0], "x" * 201)
    with pytest.raises(Refusal, match="Type a message"):
        say(site, people[0], " \u200b\n")
    assert site.sql("SELECT length(text) FROM chat") == [(200,)]


def test_messages_are_deleted_after_30_days(site, people):
    say(site, people[0], "older")
    site.clock.elapsed += DAY
    say(site, people[0], "newer")
    site.clock.elapsed += 29 * DAY
    assert "older" not in site.watch(people[1]).text
    site.restart()
    assert site.sql("SELECT text FROM chat") == [("newer",)]


def test_a_player_may_send_five_at_once_and_then_one_every_three_seconds(site, people):
    ada, bob, _ = people
    for _ in range(5):
        say(site, ada, "again")
    with pytest.raises(Refusal, match="too many messages"):
        say(site, ada, "from another table", table="nl50")
    say(site, bob, "unaffected")
    site.clock.elapsed += 3
    say(site, ada, "once more")
    with pytest.raises(Refusal, match="too many messages"):
        say(site, ada, "and again")


def test_muting_hides_one_player_from_one_player_until_it_is_undone(site, people):
    ada, bob, cy = people
    say(site, ada, "before")
    bobs, cys = site.watch(bob), site.watch(cy)
    messages.mute_name(site.live, bob.id, "ada")
    assert "before" not in bobs.messages[-1]
    say(site, ada, "after")
    assert ("after" in bobs.text, "after" in cys.text) == (False, True)

    site.restart()
    bobs = site.watch(bob)
    assert "after" not in bobs.text
    messages.unmute_name(site.live, bob.id, "Ada")
    assert "after" in bobs.messages[-1]


@pytest.mark.parametrize("name", ["Ada", "nobody"])
def test_only_another_player_can_be_muted(site, people, name):
    with pytest.raises(Refusal, match="another player"):
        messages.mute_name(site.live, people[0].id, name)


def test_a_message_that_cannot_be_saved_is_not_shown(site, people):
    screen = site.watch(people[1])
    site.fail_writes("chat")
    with pytest.raises(Refusal, match="not sent"):
        say(site, people[0], "lost words")
    assert "lost words" not in screen.text
