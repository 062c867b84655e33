"""Groups and applications."""

from poker.operations import applications
from poker.operations.staff import groups
from poker.services.applications.applying import Applicant
from tests.site import PASSWORD
from tests.web.api.caller import error


def test_a_program_keeps_games_for_a_group_and_changes_who_is_in_it(site, bot):
    ada, id = site.sign_up("Ada"), groups.create(site.live, None, "Regulars")
    table = {"id": "back", "name": "Back", "small_blind": 5, "big_blind": 10}
    assert error(bot.post("/tables", **table, group="Nobody")) == (409, "no_such_group")
    assert bot.do("/tables", **table, group="regulars")["group"] == "Regulars"
    assert bot.read("/tables/nl10")["group"] is None
    event = bot.do("/tournaments", name="Friday", buy_in=10_00, group="Regulars")
    assert [each["group"] for each in bot.every("/tournaments")] == ["Regulars", None]

    entries = f"/tournaments/{event['id']}/entries"
    assert error(bot.post(entries, player_id=ada.id)) == (409, "for_group_only")
    for _ in range(2):
        bot.do(f"/groups/{id}/members", player_id=ada.id)
    assert bot.every("/groups") == [{"id": id, "name": "Regulars", "members": 1}]
    assert bot.every(f"/groups/{id}/members") == [{"id": ada.id, "name": "Ada"}]
    bot.do(entries, player_id=ada.id)
    assert bot.do(f"/groups/{id}/members/{ada.id}/remove")["members"] == 0
    assert site.balance(ada) == 1000_00
    assert error(bot.post(f"/groups/{id}/members", player_id=bot.id))[0] == 404


def test_a_program_answers_applications(site, bot):
    site.change_settings(sign_up="approval")
    for name in ("Nia", "Omar"):
        applications.apply(site.live, Applicant(name, "A friend"), PASSWORD)
    assert [each["name"] for each in bot.every("/applications", limit=1)] == ["Omar", "Nia"]
    assert bot.read("/applications/1")["note"] == "A friend"
    assert bot.every("/players") == []
    approved = [bot.do("/applications/1/approve", "key") for _ in range(2)]
    bot.do("/applications/2/decline")
    assert approved == bot.every("/players") * 2
    assert error(bot.post("/applications/2/approve")) == (409, "no_longer_waiting")
    assert bot.every("/applications") == []
