"""What is told, and in what words."""

import base64
import hmac

from poker.operations import applications, integrity, money
from poker.operations.staff import balances, groups
from poker.operations.tournaments import directing
from poker.services.applications.applying import Applicant
from poker.services.integrity.reports import Draft
from poker.services.money.cash_requests import Kind
from poker.services.webhooks.news import Topic
from poker.table.commands import Leave
from poker.table.reasons import Reason
from tests.web.api.caller import Caller
from tests.web.client import signed_up, submit, words


def topics(posts):
    return [each.json["type"] for each in posts]


def hold_tournament(site, name="Friday"):
    """Ada outlasts Bob, who is disqualified."""
    bot = Caller(site)
    id = bot.do("/tournaments", name=name, buy_in=10_00)["id"]
    people = site.sign_up("Ada"), site.sign_up("Bob_b_")
    for each in people:
        bot.do(f"/tournaments/{id}/entries", player_id=each.id)
    bot.do(f"/tournaments/{id}/start")
    directing.disqualify(site.live, 1, id, people[1].id, "Left", True)
    return bot, id


def test_a_post_is_signed_as_the_standard_says(site, receiver):
    secret = receiver.secret_on(receiver.add())
    signed_up(site, "Müller")
    (post,) = receiver.after()
    assert post.path == "/news?key=1"
    assert post.json == {
        "type": "player.signed_up",
        "timestamp": "2030-01-01T00:00:00Z",
        "data": {"id": 2, "name": "Müller"},
    }
    assert post.headers["webhook-timestamp"] == "1893456000"
    signed = f"{post.headers['webhook-id']}.1893456000.".encode() + post.body
    digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert post.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
    assert receiver.after(10**6) == []


def test_an_event_and_its_post_are_one_transaction(site, receiver):
    receiver.add()
    site.fail_writes("webhook_deliveries")
    form = {"username": "Ada", "password": "correct horse", "adult": "y"}
    assert submit(site.app.test_client(), "/signup", **form).status_code == 503
    assert site.sql("SELECT name FROM users") == [("Boss",)]


def test_the_list_says_what_each_sends_and_play_money_is_offered_no_deposits(site, receiver):
    receiver.add(topics=["table.started", "report.created"])
    listed, _, form = words(receiver.boss.get("/staff/webhooks")).partition("New webhook")
    assert "A cash game starts" in listed
    assert "A tournament starts" not in listed
    assert "A tournament starts" in form
    assert "deposit" not in form


def test_only_the_chosen_topics_are_sent(site, receiver):
    page = receiver.add(topics=[Topic.REPORTED])
    signed_up(site)
    integrity.report(site.live, Draft(2, "abuse", "Boss", None, "I had AsKd", "key"))
    (post,) = receiver.after()
    assert post.json["data"] == {"id": 1, "topic": "abuse"}
    submit(receiver.boss, page, topics=Topic.SIGNED_UP)
    signed_up(site, "Bob")
    assert topics(receiver.after()) == ["player.signed_up"]


def test_a_cash_request_is_told_when_asked_for_and_when_settled(site, receiver):
    receiver.add()
    receiver.add("discord")
    site.sql("""INSERT INTO site_settings VALUES ('money', '"real"')""")
    money.ask_cashier(site.live, site.sign_up("Ada").id, Kind.DEPOSIT, 50_00, "", "key")
    balances.confirm(site.live, 1, 1, "T1")
    told = [each.json for each in receiver.after()]
    assert [x["data"]["state"] for x in told if "data" in x] == ["pending", "confirmed"]
    assert [x["content"].splitlines()[0] for x in told if "content" in x] == [
        "Ada has asked for a deposit of $50.00.",
        "Ada’s deposit of $50.00 is confirmed.",
    ]


def test_a_cash_game_is_news_once_after_each_quiet_spell(site, receiver):
    receiver.add()
    people = site.deal_heads_up()
    site.play_raked_hand()
    site.wait_for_turn()
    (post,) = receiver.after()
    assert (post.json["type"], len(post.json["data"]["seats"])) == ("table.started", 2)
    for each in people:
        site.runner.ask(Leave(each.id, Reason.LEFT))
    site.wait(16 * 60)
    for seat in (1, 2):
        site.sit(site.sign_up(f"Next{seat}"), seat)
    site.wait_for_turn()
    assert topics(receiver.after()) == ["table.started"]


def test_a_result_has_every_place_and_agrees_with_the_api(site, receiver):
    receiver.add()
    bot, id = hold_tournament(site)
    started, finished = receiver.after()
    assert (started.json["type"], finished.json["type"]) == (
        "tournament.started",
        "tournament.finished",
    )
    told = finished.json["data"]
    assert told["tournament"] == bot.read(f"/tournaments/{id}")
    assert told["entries"] == bot.every(f"/tournaments/{id}/entries")[::-1]
    assert [(x["place"], x["prize"]) for x in told["entries"]] == [(1, 20_00), (2, 0)]
    bot.do("/tournaments/1/cancel", reason="Enough")
    assert topics(receiver.after()) == ["tournament.cancelled"]


def test_in_discord_a_name_is_no_markup_link_or_mention(site, receiver):
    receiver.add("discord", [Topic.TOURNAMENT_FINISHED])
    hold_tournament(site, "@everyone [a](h://b) <@1")
    (post,) = receiver.after()
    assert post.json["allowed_mentions"] == {"parse": []}
    assert post.json["content"].splitlines() == [
        r"\@everyone \[a\](h\://b) \<\@1 is over, after 2 entries.",
        r"1st\: Ada, $20.00",
        r"2nd\: Bob\_b\_",
        f"<{site.live.address}/tournaments/2>",
    ]


def test_in_slack_a_name_is_no_markup_link_or_mention(site, receiver):
    receiver.add("slack", [Topic.TOURNAMENT_STARTED])
    hold_tournament(site, "<!channel> *a* & b")
    (post,) = receiver.after()
    line = "&lt;!channel&gt; *a* &amp; b has started, with 2 entries."
    assert (post.json["text"], post.json["mrkdwn"]) == (line, False)
    assert post.json["blocks"][0]["text"] == {"type": "plain_text", "text": line, "emoji": False}


def test_a_chat_is_not_called_to_a_game_that_began_long_ago(site, receiver):
    page = receiver.add("slack")
    receiver.answers = [(500, {})]
    site.deal_heads_up()
    assert "A game has started at Violet: 5¢/10¢, with 2 of 6" in receiver.after()[0].json["text"]
    assert receiver.after(16 * 60) == []
    assert "no longer news" in receiver.boss.get(page).text


def test_an_applicant_is_not_named_until_they_are_a_player(site, receiver):
    receiver.add()
    site.change_settings(sign_up="approval")
    applications.apply(site.live, Applicant("Nia"), "correct horse")
    (post,) = receiver.after()
    assert (post.json["type"], post.json["data"]) == ("application.created", {"id": 1})
    nia = Caller(site).do("/applications/1/approve")
    (post,) = receiver.after()
    assert post.json["type"] == "player.signed_up"
    assert post.json["data"] == {"id": nia["id"], "name": "Nia"}


def test_a_chat_is_told_which_group_a_game_is_for(site, receiver):
    receiver.add("slack")
    bot, _ = Caller(site), groups.create(site.live, None, "Regulars")
    id = bot.do("/tournaments", name="Friday", buy_in=0, group="Regulars")["id"]
    bot.do(f"/tournaments/{id}/cancel", reason="Rain")
    (post,) = receiver.after()
    assert post.json["text"] == "For Regulars: Friday is cancelled."
