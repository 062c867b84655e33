"""Where a post may go, and what comes of a failure."""

import socket
import ssl
import subprocess

import pytest
import requests

from poker.operations import api
from poker.operations.staff import players
from poker.services.staff.roles import Role
from poker.services.webhooks import deliveries, posting
from tests.cli.remote import Remote
from tests.server import fairfelt
from tests.web.accounts.people import staff
from tests.web.api.caller import Caller, error
from tests.web.client import signed_up, submit, words


def test_a_failure_is_tried_again_ever_later_and_then_the_operator_is_told(site, receiver):
    page = receiver.add()
    receiver.answers = [(500, {})] * (len(deliveries.WAITS) + 1)
    signed_up(site)
    (first,) = receiver.after()
    assert "Trying again" in words(receiver.boss.get(page))
    for wait in deliveries.WAITS:
        assert receiver.after(wait.total_seconds() - 1) == []
        (again,) = receiver.after(1)
        assert (again.body, again.headers["webhook-id"]) == (
            first.body,
            first.headers["webhook-id"],
        )
    assert receiver.after(10**5) == []
    shown = words(receiver.boss.get(page))
    assert "Not delivered" in shown
    assert "status 500" in shown
    assert "given up on a post to 127.0.0.1" in shown
    submit(receiver.boss, f"{page}/deliveries/1", page)
    assert [each.body for each in receiver.after()] == [first.body]
    assert "Delivered" in words(receiver.boss.get(page))


def test_a_receiver_can_ask_for_time_or_for_no_more(site, receiver):
    page = receiver.add()
    receiver.answers = [(429, {"Retry-After": "60"}), (410, {})]
    signed_up(site)
    assert [len(receiver.after(seconds)) for seconds in (0, 59, 1)] == [1, 0, 1]
    signed_up(site, "Bob")
    assert "It is off" in words(receiver.boss.get(page))
    submit(receiver.boss, f"{page}/on", page)
    submit(receiver.boss, f"{page}/test", page)
    assert [each.json["type"] for each in receiver.after(10**5)] == ["webhook.test"]


def test_a_redirect_is_not_followed(site, receiver):
    page = receiver.add()
    receiver.answers = [(307, {"Location": "/elsewhere"})]
    signed_up(site)
    assert [each.path for each in receiver.after()] == ["/news?key=1"]
    assert "never followed" in words(receiver.boss.get(page))


def test_a_private_address_is_refused_when_added_and_at_each_try(site, receiver):
    page = receiver.add()
    receiver.allow("")
    signed_up(site)
    assert receiver.after() == []
    assert "add 127.0.0.1 to webhook_networks" in words(receiver.boss.get(page))
    for host in ("127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"):
        url = f"https://{host}:{receiver.server_port}/"
        refused = submit(
            receiver.boss, "/staff/webhooks", url=url, style="signed", topics="table.started"
        )
        assert "is on a private network" in words(refused), host
    assert site.sql("SELECT count(*) FROM webhooks") == [(1,)]


@pytest.mark.parametrize(
    "url",
    [
        "club.example",
        "ftp://127.0.0.1",
        "https://",
        "https://a b/",
        "http://a:b@127.0.0.1/",
        "http://127.0.0.1:99999/",
    ],
)
def test_what_is_no_address_is_refused(receiver, url):
    page = submit(receiver.boss, "/staff/webhooks", url=url, style="signed", topics="table.started")
    assert page.status_code == 422


def test_which_addresses_are_public():
    """By their numbers alone: nothing is looked up or sent."""
    private = """
        0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.0.1 172.16.0.1 192.168.1.1 224.0.0.1 240.0.0.1
        :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::
        fc00::1 fe80::1 fec0::1 ff0e::1
    """
    assert [each for each in private.split() if posting.is_public(each)] == []
    assert all(map(posting.is_public, ["1.2.3.4", "2600::1", "64:ff9b::1.2.3.4"]))


def test_https_is_checked_against_the_name_though_sent_by_address(
    site, receiver, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    )
    more = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *more], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    accept = receiver.get_request
    receiver.get_request = lambda: (
        context.wrap_socket((pair := accept())[0], server_side=True),
        pair[1],
    )

    def fault_at(host):
        url = f"https://{host}:{receiver.server_port}/"
        outcome = posting.post(url, b"{}", {}, "127.0.0.1, ::1")
        return outcome.fault and outcome.fault.code

    assert fault_at("localhost") == "delivery_not_secure"
    monkeypatch.setattr(posting, "_trust", lambda: ssl.create_default_context(cafile=certificate))
    assert (fault_at("localhost"), fault_at("127.0.0.1")) == (None, "delivery_not_secure")
    assert [each.headers["Host"] for each in receiver.posts] == [
        f"localhost:{receiver.server_port}"
    ]


def test_a_receiver_that_never_answers_holds_up_nothing(server):
    server.instance.folder.mkdir(exist_ok=True)
    (server.instance.folder / "config.toml").write_text('webhook_networks = "127.0.0.1"')
    server.start()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(15)
        made = fairfelt(
            "token", "create", "Bot", "--scope", "webhooks", "--instance", server.instance.folder
        )
        asked = {
            "url": f"http://127.0.0.1:{silent.getsockname()[1]}/",
            "topics": ["player.signed_up"],
        }
        headers = {"Authorization": f"Bearer {made.stdout.split()[-1]}"}
        assert requests.post(f"{server.url}/api/v1/webhooks", json=asked, headers=headers).ok
        people = [Remote(server, "Ada")]
        with silent.accept()[0]:
            people.append(Remote(server, "Bob"))
            lines = [each.connect() for each in people]
            for seat, each in enumerate(people, 1):
                each.submit(f"/tables/nl10/seats/{seat}", amount="10")
            lines[0].wait_for('name="turn"')
            assert server.sql("SELECT tries FROM webhook_deliveries") == [(0,), (0,)]


def test_a_token_has_only_its_own_webhooks_which_stop_with_it(site, receiver):
    bot, other = Caller(site), Caller(site)
    made = bot.do("/webhooks", url=receiver.url, topics=["table.started"])
    again = bot.do("/webhooks", url=receiver.url, topics=["player.signed_up"])
    assert again == made | {"topics": ["player.signed_up"]}
    assert error(other.post(f"/webhooks/{made['id']}/remove")) == (404, "not_found")
    signed_up(site)
    assert len(receiver.after()) == 1
    api.revoke_token(site.live, None, bot.id)
    signed_up(site, "Bob")
    assert receiver.after() == []


def test_an_operator_who_is_dismissed_is_sent_no_more(site, receiver):
    page, successor = receiver.add(), staff(site, "Olive", "operator")
    players.set_role(site.live, None, 1, Role.PLAYER)
    signed_up(site)
    assert receiver.after() == []
    assert "The webhook to 127.0.0.1 is off" in words(successor.get("/"))
    assert "Turn on" in words(successor.get(page))
