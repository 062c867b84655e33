"""Static files as pages ask for them."""

import re

import pytest

from poker.web.assets import files, scripts
from tests.server import ROOT
from tests.web.client import signed_up

STATIC = {
    path: data
    for path, data in files.read(ROOT / "static").contents.items()
    if not path.startswith(scripts.FOLDER)
}


def joined(source):
    return scripts.join(STATIC | {"js/new.js": source.encode()})


def test_a_pages_files_are_named_by_their_content_and_kept_for_good(site):
    client = site.app.test_client()
    addresses = re.findall(r'"(/static/[^"]+)"', client.get("/").text)
    assert len(addresses) > 3
    for address in addresses:
        assert "immutable" in client.get(address).headers["Cache-Control"]
        assert client.get(re.sub(r"/v/\w+/", "/v/earlier/", address)).status_code == 404


@pytest.mark.parametrize("names", ["theme,theme", "theme,none", "../js/loader"])
def test_only_stylesheets_that_exist_are_joined_and_each_once(names):
    assert files.read(ROOT / "static").get(f"css/{names}.css") is None


def test_the_fingerprint_changes_with_any_file(tmp_path):
    fingerprints = set()
    for colour in ("red", "blue"):
        for path, data in (STATIC | {"css/new.css": colour.encode()}).items():
            (file := tmp_path / colour / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        fingerprints.add(files.read(tmp_path / colour).fingerprint)
    assert len(fingerprints) == 2


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;",
        "export default 1;",
        'import * as all from "./updates.js";',
        'import { onUpdate as read } from "./updates.js";',
        'import { nothing } from "./missing.js";',
        "const nested = `${[1].map((it) => `a  ${it}`)}`;",
        'const later = import("./updates.js");',
    ],
)
def test_a_module_that_would_behave_differently_once_joined_is_refused(source):
    with pytest.raises(ValueError, match=r"js/new\.js cannot be joined"):
        joined(source)


def test_a_module_is_kept_apart_until_a_common_one_imports_it():
    wanted = ("js/help/ranks.js", "js/help/best-five.js", "js/help/words.js")
    before, after = joined(""), joined('import { markOwnHand } from "./help/ranks.js";')
    help = f"{scripts.FOLDER}help.js"
    assert [before.homes[path] for path in wanted] == [help] * 3
    assert [after.homes[path] for path in wanted] == [scripts.COMMON, scripts.COMMON, help]


def test_a_page_gets_the_scripts_that_hold_its_modules_and_no_other(site):
    client = signed_up(site)
    for path, names in ("/tables/nl10", ["common"]), ("/fairness", ["common", "pages"]):
        page = client.get(path).text
        assert re.findall(r"js/joined/(\w+)\.js", page) == names


def test_every_module_that_a_page_names_exists():
    calls = (
        call
        for template in (ROOT / "templates").rglob("*.html")
        for call in re.findall(r"scripts\(([^)]*)\)", template.read_text())
    )
    names = {name for call in calls for name in re.findall(r'"(.+?)"', call)}
    assert {name for name in names if f"js/{name}.js" not in STATIC} == {"htmx"}


def test_a_browser_keeps_a_file_though_its_cookie_changes(site):
    client = signed_up(site)
    path = re.search(r'href="(/static/v/[^"]+css)"', client.get("/").text)[1]
    site.clock.elapsed += 24 * 3600  # so that the cookie is due to be written again
    answer = client.get(path)
    assert (answer.headers["Vary"], answer.headers.get("Set-Cookie")) == ("Accept-Encoding", None)
