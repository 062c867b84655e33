from datetime import UTC, datetime

from poker.cli import control
from poker.cli.main import main
from tests.web.accounts.people import NEW, is_in, issue_reset, log, path_in, turn_on_two_step
from tests.web.client import signed_up, submit


def test_the_command_line_works_beside_the_running_site(site, capsys, tmp_path, request):
    def user(*arguments, folder=site.instance.folder):
        status = main(["user", *arguments, "--instance", str(folder)])
        return status, "".join(capsys.readouterr())

    request.addfinalizer(control.listen(site.live))
    site.clock.start = datetime.now(UTC)
    ada, _ = signed_up(site), signed_up(site, "Bob")
    turn_on_two_step(site, ada)
    assert user("grant", "ada") == (0, "Ada is now staff.\n")
    issued = issue_reset(ada, 2)
    assert user("grant", "Ada") == (0, "Ada is already staff.\n")
    assert user("grant", "Ada", "--role", "director") == (0, "Ada is now a tournament director.\n")
    assert ada.get("/staff/tournaments").status_code == 200
    assert ada.get("/staff/cashier").status_code == 403
    user("grant", "Ada", "--operator")
    assert user("list")[1].splitlines()[1].split()[1::2] == ["operator", "on"]
    assert "no operator" in user("revoke", "Ada")[1]
    assert (ada.get("/staff/invitations").status_code, ada.get(issued).status_code) == (403, 410)

    assert "add --clear-totp" in user("reset", "Ada")[1]
    link, client = path_in(user("reset", "Ada", "--clear-totp")[1], "reset"), site.app.test_client()
    submit(client, link, password=NEW)
    assert is_in(client)
    assert [action for staff_id, action, _ in log(site) if staff_id is None] == [
        "gave the staff role to",
        "gave the tournament director role to",
        "gave the operator role to",
        "took the staff role from",
        *["issued a reset link for"] * 2,
        "cleared the second factor of",
    ]
    assert user("grant", "\udcff")[0] == user("list", folder=tmp_path / "none")[0] == 2
