"""`config.toml`: what an operator sets on the machine rather than in the console."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from textwrap import fill
from typing import Any

from poker.text.message import Message, Text
from poker.text.refusal import Refusal
from poker.text.words import words

PREFIX = "FAIRFELT_"
_PASTED = {
    "\N{NO-BREAK SPACE}": Message("no_break_space"),
    "“": Message("curly_quote"),
    "’": Message("curly_quote"),
}
_ADDRESS = r"|https?://([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(:[0-9]{1,5})?/?"


def _key(default: Any, about: str, must_be: Message, check: Callable[[Any], object]) -> Any:
    about_it = {"about": about, "must_be": must_be, "check": check}
    return field(default=default, repr=False, metadata=about_it)


def _text(about: str) -> Any:
    return _key("", about, Message("must_be_text"), str.isprintable)


def _choice(about: str, *choices: str) -> Any:
    quoted = tuple(f'"{choice}"' for choice in choices)
    return _key(choices[0], about, Message("must_be_one_of", choices=quoted), choices.count)


def _number(default: int, about: str, least: int, most: int) -> Any:
    must_be = Message("must_be_number", least=least, most=most)
    return _key(default, about, must_be, range(least, most + 1).count)


def networks(listed: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each, strict=False) for each in listed.replace(",", " ").split()]


def _are_networks(listed: str) -> bool:
    try:
        networks(listed)
    except ValueError:
        return False
    return True


@dataclass(frozen=True)
class Config:
    address: str = _key(
        "",
        "Where players reach the site. Links that are sent to people are built from it. "
        "Left empty, it is the one set in the console, or else where the server listens.",
        Message("must_be_address"),
        re.compile(_ADDRESS).fullmatch,
    )
    proxies: int = _number(
        0,
        "How many proxies of your own stand in front of the site. Forwarded headers count "
        "only if this is above 0, and then nothing but the proxy may reach the port.",
        0,
        5,
    )
    tunnel_token: str = _text(
        "The token of a named Cloudflare tunnel, with which --share keeps one address."
    )
    http_port: int = _number(80, "For --domain, if a router passes port 80 to another.", 1, 65535)
    https_port: int = _number(443, "The same for port 443.", 1, 65535)
    acme_directory: str = _key(
        "",
        "For --domain, a certificate authority in place of Caddy's usual ones.",
        Message("must_be_https_url"),
        re.compile(r"|https://[A-Za-z0-9._:/-]+").fullmatch,
    )
    requests_a_second: int = _number(
        40,
        "How fast one address may ask for pages, after a burst of five seconds' worth. Faster "
        "ones wait their turn.",
        1,
        100_000,
    )
    api_requests_a_minute: int = _number(600, "How many one API token may make.", 1, 1_000_000)
    webhook_networks: str = _key(
        "",
        "Private addresses to which webhooks may be sent, even by plain HTTP. Left empty, they go "
        "only to the public internet.",
        Message("must_be_networks"),
        _are_networks,
    )
    money: str = _choice(
        "The kind of money, which is chosen once. Left empty, the one-time link asks. Until "
        "then players get play money, which is taken back if the choice is real money.",
        *("", "play", "real"),
    )
    smtp_host: str = _text("The mail server for password resets. Without one, staff issue links.")
    smtp_port: int = _number(587, "Its port.", 1, 65535)
    smtp_security: str = _choice(
        'How to protect the connection. On port 465, "starttls" means "tls".',
        *("starttls", "tls", "none"),
    )
    smtp_user: str = _text("The name to sign in to it with, if it needs one.")
    smtp_password: str = _text("The password for that name.")
    smtp_from: str = _text(
        "The address that the site's mail comes from, alone or as Name <address>."
    )
    backup_folder: str = _text('Where daily backups go. Left empty, it is "backups" in here.')
    backups_kept: int = _number(7, "How many daily backups to keep. 0 makes none.", 0, 1000)


def read(path: Path, environment: Mapping[str, str]) -> Config:
    """Raises `Refusal`, naming the first key or value that is wrong."""
    keys = {each.name: each for each in fields(Config)}
    given: dict[str, tuple[Text, Any]] = {
        name: (Message("key_in_file", key=name, path=path), value)
        for name, value in _parse(path).items()
    }
    for variable, text in environment.items():
        if variable.startswith(PREFIX):
            name = variable.removeprefix(PREFIX).lower()
            is_number = name in keys and keys[name].type is int and re.fullmatch("[0-9]{1,9}", text)
            given[name] = variable, int(text) if is_number else text

    for name, (where, value) in given.items():
        if name not in keys:
            raise Refusal("config_unknown_key", where=where, keys=tuple(keys))
        if type(value) is not keys[name].type or not keys[name].metadata["check"](value):
            must_be = keys[name].metadata["must_be"]
            raise Refusal(f"config_wrong.{_hint(keys[name], value)}", where=where, must_be=must_be)
    config = Config(**{name: value for name, (_, value) in given.items()})
    if config.smtp_host and "@" not in config.smtp_from:
        raise Refusal("config_smtp_from", path=path)
    return config


def template() -> str:
    """Every setting at its default, commented out."""
    blocks = [f"# Restart the site after a change. {PREFIX}ADDRESS and so on override this file."]
    for each in fields(Config):
        about = f"{each.metadata['about']} It is {words(each.metadata['must_be'])}."
        default = f'"{each.default}"' if each.type is str else each.default
        comment = fill(about, 90, initial_indent="# ", subsequent_indent="# ")
        blocks.append(f"{comment}\n#{each.name} = {default}")
    return "\n\n".join(blocks) + "\n"


def _hint(key: Field[Any], value: Any) -> str:
    """What is wrong with the value, which is never repeated, since it may be a password."""
    if key.type is str and not isinstance(value, str):
        return "unquoted"
    if key.type is int and isinstance(value, str) and value.isdecimal():
        return "quoted"
    if key.type is str and key.metadata["check"](value.lower()):
        return "case"
    return "value"


def _parse(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text := path.read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Refusal("cannot_read_file", path=path, why=error.strerror) from None
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(path, text, str(error)) from None
    except (ValueError, RecursionError) as error:
        raise Refusal("config_not_utf8", path=path, error=str(error)) from None


def _not_toml(path: Path, text: str, error: str) -> Refusal:
    """It names what a web page or a word processor leaves behind, and the eye misses."""
    for number, line in enumerate(text.split("\n"), 1):
        for mark, name in _PASTED.items():
            if mark in line.partition("#")[0]:
                return Refusal(
                    "config_pasted_mark", path=path, cause=str(error), number=number, mark=name
                )
    return Refusal("config_not_toml", path=path, cause=str(error))
