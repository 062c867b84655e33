"""Safari's engine and Firefox, which Playwright cannot drive unless they are its own builds.

Run as a module on Debian, as root, it installs what is missing.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.chromium import is_ci
from tests.browser.visitor import PHONE
from tests.proxies import BESIDE_PYTHON, find

# Each program, with the Debian packages that bring it.
FROM_DEBIAN = {
    "WebKitWebDriver": "webkit2gtk-driver dbus-x11",
    "Xvfb": "xvfb xauth",
    "firefox-esr": "firefox-esr",
}


def need(*names):
    """The path of the first that there is."""
    if not (path := next(filter(None, map(find, names)), None)):
        (pytest.fail if is_ci() else pytest.skip)(f"{names[0]} is not on the PATH. Install it.")
    return path


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = need("firefox-esr", "firefox"), True
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(need("geckodriver"), env=_at_home_in(folder))
    with webdriver.Firefox(options, service) as driver:
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=PHONE)
        yield driver


@contextmanager
def webkit(folder):
    program = need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display:
        more = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        service = WebKitService(program, env=_at_home_in(folder) | more)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(PHONE["width"], PHONE["height"] + 40)  # for its toolbar
            yield driver


def _at_home_in(folder):
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}


@contextmanager
def _display():
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


def install():
    if packages := " ".join(names for program, names in FROM_DEBIAN.items() if not find(program)):
        apt = f"apt-get update -qq && apt-get install -y -qq --no-install-recommends {packages}"
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["sh", "-c", apt], check=True, env=environment)
    if not find("geckodriver"):  # Debian has none
        if not find("micromamba"):
            sys.exit("Put geckodriver on the PATH, or micromamba, with which it can be fetched.")
        with tempfile.TemporaryDirectory() as folder:
            create = ["micromamba", "create", "-qy", "-p", f"{folder}/made", "-c", "conda-forge"]
            subprocess.run([*create, "geckodriver"], check=True)
            shutil.copy(f"{folder}/made/bin/geckodriver", BESIDE_PYTHON)


if __name__ == "__main__" and os.geteuid() == 0 and Path("/etc/debian_version").exists():
    install()
