"""The Makefile, the Dockerfile and the Procfile, each run from its own text, with no network."""

import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import distribution
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from packaging.requirements import Requirement

from tests.server import ROOT
from tests.test_dependencies import pinned, with_what_they_need

pytestmark = pytest.mark.end_to_end

ADDRESS = "https://poker.example.org"
# Nothing from the `make` that runs these tests, or from this machine's settings for pip.
OFFLINE = {"PATH": os.environ["PATH"], "PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}
PYTHON = Path(sys.base_prefix, "bin", f"python3.{sys.version_info.minor}")


def run(command, folder, environment):
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120
    )


def only(names, folder):
    """A folder for PYTHONPATH with these installed packages, and no others."""
    folder.mkdir()
    for package in map(distribution, names):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            with suppress(FileExistsError):  # a namespace
                (folder / top).symlink_to(package.locate_file(top))
    return str(folder)


def bare_python(folder):
    """A PATH whose `python` has no packages."""
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", folder], check=True)
    return f"{folder}/bin{os.pathsep}{os.defpath}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@contextmanager
def serving(command, folder, environment):
    """Yields the process, and what it printed up to the operator's link."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:

        def kill():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

        (patience := threading.Timer(90, kill)).start()
        try:
            printed = ""
            while "/setup/" not in printed:
                line = process.stdout.readline()
                assert line, printed
                printed += line
            yield process, printed
        finally:
            patience.cancel()
            kill()


def test_the_procfile_needs_only_the_pins_and_uses_the_platforms_address_and_disk(tmp_path):
    line = (ROOT / "Procfile").read_text().removeprefix("web:")
    platform = {
        "PATH": bare_python(tmp_path / "python"),
        "PYTHONPATH": only(pinned(), tmp_path / "packages"),
        "PORT": (port := free_port()),
        "INSTANCE": str(disk := tmp_path / "a disk" / "site"),
        "RENDER_EXTERNAL_URL": ADDRESS,
    }
    with serving(["sh", "-c", line], ROOT, platform) as (_, printed):
        (link,) = re.findall(rf"{ADDRESS}(/setup/\S+)", printed)
        assert set(re.findall(r"http://([^:/]+)", printed)) <= {"localhost"}
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}{link}") as page:
            assert 'name="password"' in page.read().decode()
    assert (disk / "fairfelt.sqlite3").exists()


def stages():
    """The Dockerfile's, each a list of its instructions with their arguments."""
    text = re.sub(r"(?m)^#.*\n|\\\n", "", (ROOT / "Dockerfile").read_text())
    return [re.findall(r"(?m)^([A-Z]+) (.*)", each) for each in re.split(r"(?m)^FROM ", text)[1:]]


def health_check():
    return json.loads(dict(stages()[-1])["HEALTHCHECK"].partition(" CMD ")[2])


def context():
    """What .dockerignore lets in. It must leave out everything, and then name exceptions."""
    first, *rest = re.findall(r"(?m)^[^#\n].*", (ROOT / ".dockerignore").read_text())
    assert first == "*"
    return [each[1:] for each in rest if each.startswith("!")]


def test_no_sites_folder_or_secret_can_enter_the_image():
    files = {"README.md", "pyproject.toml", "requirements.txt"}
    assert set(context()) == {"poker", "static", "templates", *files}


def replay(stage, root, environment):
    """Does its steps under `root`, but for those that need the real one. Returns its WORKDIR."""
    folder = root
    for instruction, arguments in stage:
        arguments = re.sub(r"(?<![^ =])/(?=\w)", f"{root}/", arguments)
        if instruction == "WORKDIR":
            (folder := Path(arguments)).mkdir(parents=True)
        elif instruction == "ENV":
            settings = shlex.split(arguments.replace("$PATH", environment["PATH"]))
            environment.update(each.split("=", 1) for each in settings)
        elif instruction == "COPY" and arguments.startswith("--from"):
            _, source, target = arguments.split()
            assert Path(source).exists()
            assert source == target, "a virtual environment cannot be moved"
        elif instruction == "COPY":
            source, target = arguments.split()
            for name in context() if source == "." else [source]:
                assert name in context()
                copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
                copy(ROOT / name, folder / target / name)
        elif instruction == "RUN" and not arguments.startswith(("apt-get ", "useradd ")):
            done = run(["sh", "-c", arguments], folder, environment)
            assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_the_image_installs_serves_is_healthy_takes_commands_and_stops(tmp_path):
    """pip is lent the pinned packages, in place of fetching them."""
    (build, image), root = stages(), tmp_path / "root"
    environment = {
        **OFFLINE,
        "PATH": bare_python(tmp_path / "python"),
        "PYTHONPATH": only(pinned(), tmp_path / "packages"),
    }
    builder = only(with_what_they_need([Requirement("hatchling")]), tmp_path / "builder")
    building = {
        "PYTHONPATH": f"{environment['PYTHONPATH']}{os.pathsep}{builder}",
        "PIP_NO_BUILD_ISOLATION": "0",  # which, to pip, means that there is none
    }
    shutil.rmtree(replay(build, root, environment | building))
    folder = replay(image, root, environment)
    said = dict(image)
    assert int(said["USER"].partition(":")[0]) > 0
    assert environment["PORT"] == said["EXPOSE"]

    environment |= {"PORT": free_port(), "FAIRFELT_ADDRESS": ADDRESS}
    with serving(json.loads(said["CMD"]), folder, environment) as (process, printed):
        assert f"{ADDRESS}/setup/" in printed
        assert set(re.findall(r"http://([^:/]+)", printed)) <= {"localhost"}
        assert list(Path(f"{root}{said['VOLUME']}").rglob("fairfelt.sqlite3"))
        assert run(health_check(), folder, environment).returncode == 0
        login = f"http://127.0.0.1:{environment['PORT']}/login"
        in_german = Request(login, headers={"Accept-Language": "de"})
        with build_opener(ProxyHandler({})).open(in_german) as page:
            assert "Passwort" in page.read().decode()  # the catalogues are in the wheel
        audit = run(["fairfelt", "audit"], folder, environment)
        assert audit.returncode == 0, audit.stderr
        process.terminate()
        assert process.wait(timeout=20) == 0
    assert run(health_check(), folder, environment).returncode == 1


def test_the_health_check_fails_for_a_site_that_answers_but_is_unwell(tmp_path):
    class Unwell(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(503 if self.path == "/healthz" else 200, "cannot commit")

    with HTTPServer(("127.0.0.1", 0), Unwell) as site:
        threading.Thread(target=site.handle_request, daemon=True).start()
        environment = {"PATH": str(Path(sys.executable).parent), "PORT": str(site.server_port)}
        check = run(health_check(), tmp_path, environment)
    assert check.returncode == 1
    assert "cannot commit" in check.stdout


# A project that needs nothing fetched. Its `fairfelt` prints its arguments.
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
from zipfile import ZipFile

def build_editable(folder, *_, **__):
    name, about = "fairfelt-1-py3-none-any.whl", "fairfelt-1.dist-info"
    with ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr("echo.py", "import sys\\ndef main(): print(*sys.argv[1:])")
        wheel.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\\nName: fairfelt\\nVersion: 1")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/entry_points.txt", "[console_scripts]\\nfairfelt = echo:main")
        wheel.writestr(f"{about}/RECORD", "")
    return name
"""


@pytest.fixture
def checkout(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "requirements.txt").touch()
    return tmp_path


def make(checkout, *arguments, **environment):
    return run(["make", f"PYTHON={PYTHON}", *arguments], checkout, OFFLINE | environment)


def test_make_run_shows_its_steps_once_and_passes_on_only_what_was_given(checkout):
    # As `kill -9` leaves it, but with a Python that seems to work.
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").symlink_to(shutil.which("true"))
    (checkout / ".venv/unfinished").touch()

    first = make(checkout, "run")
    assert first.stderr.splitlines() == [
        "Installing Fairfelt into .venv:",
        "  Making a virtual environment",
        "  Fetching packages",
        "  Installing 1 package",
    ]
    usual = "serve --port 8000 --instance instance"
    assert first.stdout == f"{usual}\n"
    for arguments, passed in {
        "share": "--share",
        "share HOST=127.0.0.1": "--host 127.0.0.1 --share",
        "run DOMAIN=poker.example.org": "--domain poker.example.org",
    }.items():
        later = make(checkout, *arguments.split())
        assert (later.stdout, later.stderr) == (f"{usual} {passed}\n", "")

    # An upgrade that cannot be fetched starts nothing, and spares what is installed.
    (checkout / "requirements.txt").write_text("flask==3.1.3")
    os.utime(checkout / ".venv/has-site", (0, 0))
    upgrade = make(checkout, "run")
    assert (upgrade.returncode, upgrade.stdout) == (2, "")
    assert (checkout / ".venv/bin/fairfelt").exists()


def test_a_first_install_that_fails_shows_why_and_leaves_nothing(checkout):
    (checkout / "requirements.txt").write_text("flask==3.1.3")
    failed = make(checkout, "run")
    assert failed.returncode == 2
    assert "No matching distribution found for flask==3.1.3" in failed.stderr
    assert "Check this machine's connection" in failed.stderr
    assert not (checkout / ".venv").exists()


def test_a_python_without_venv_is_told_what_to_install(checkout):
    (checkout / "sitecustomize.py").write_text("import sys; sys.modules['ensurepip'] = None")
    failed = make(checkout, "run", PYTHONPATH=str(checkout))
    assert failed.returncode == 2
    assert f"apt install python3.{sys.version_info.minor}-venv" in failed.stderr
    assert not (checkout / ".venv").exists()
