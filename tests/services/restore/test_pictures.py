from poker.services.people import avatars, pictures, player_notes
from poker.table.views.faces import Drawing
from tests.services.restore.club import restored, write


def test_a_backup_holds_pictures_and_notes_but_brings_back_no_removed_picture(site, command):
    ada, bob = site.sign_up("Ada"), site.sign_up("Bob")
    site.write(lambda db: avatars.choose(db, ada.id, Drawing("owl", "pink")))
    write(site, pictures.store, ada.id, b"kept")
    write(site, pictures.store, bob.id, b"rude")
    write(site, player_notes.save, ada.id, bob, player_notes.Note("Loose", "red"))
    command("backup")
    site.write(lambda db: pictures.remove(db, bob.id))
    restored(site, command)
    assert site.sql("SELECT image FROM pictures") == [(b"kept",)]
    assert site.sql("SELECT character, ground FROM avatars") == [("owl", "pink")]
    assert site.sql("SELECT text, colour FROM player_notes") == [("Loose", "red")]
