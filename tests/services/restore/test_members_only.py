from dataclasses import replace

from poker.operations import applications
from poker.operations.staff import applications as deciding
from poker.operations.staff import groups, house_tables
from poker.services.applications.applying import Applicant
from tests.services.restore.club import restored
from tests.site import PASSWORD


def test_a_restore_lets_nobody_back_in(site, command):
    boss = site.make_staff(site.sign_up("Boss"), "operator")
    ada, bob, by = site.sign_up("Ada"), site.sign_up("Bob"), (site.live, boss.id)
    regulars, old = groups.create(*by, "Regulars"), groups.create(*by, "Old")
    for id in (regulars, old):
        groups.add_named(*by, id, ["Ada", "Bob"])
    site.change_settings(sign_up="approval")
    for name in ("Nia", "Omar", "Pia"):
        applications.apply(site.live, Applicant(name), PASSWORD)
    assert command("backup")[0] == 0

    groups.remove(*by, regulars, bob.id)
    groups.delete(*by, old)
    newer = groups.create(*by, "Newer")
    house_tables.change(*by, "nl10", lambda table: replace(table, group_id=newer))
    deciding.approve(*by, 1)
    deciding.decline(*by, 2)
    restored(site, command)

    assert (site.live.groups.of(ada.id), site.live.groups.of(bob.id)) == ({regulars}, set())
    assert site.live.groups.names[site.table.settings.group_id] == "Newer"
    ended = [("approved", ""), ("declined", ""), ("waiting", "Pia")]
    assert site.sql("SELECT state, name FROM applications ORDER BY id") == ended
