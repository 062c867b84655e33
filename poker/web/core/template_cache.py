"""Compiled templates, kept between starts. Compiling one holds up every table."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from types import CodeType

from jinja2.bccache import Bucket, FileSystemBytecodeCache

PACKAGE = Path(__file__).parents[2]


class _Optional(FileSystemBytecodeCache):
    """A full disk, or a temporary folder that was swept, must not cost anyone a page.

    The code is kept in memory too, since each language and unit loads the live parts again.
    """

    def __init__(self) -> None:
        super().__init__()
        self._in_memory: dict[tuple[str, str], CodeType | None] = {}

    def get_source_checksum(self, source: str) -> str:
        """Compiling builds in how each filter is called, and what it gives for a constant."""
        return super().get_source_checksum(_fingerprint(PACKAGE) + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._in_memory.get((bucket.key, bucket.checksum))
        if bucket.code is None:
            with suppress(OSError):
                super().load_bytecode(bucket)
            self._in_memory[bucket.key, bucket.checksum] = bucket.code

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._in_memory[bucket.key, bucket.checksum] = bucket.code
        with suppress(OSError):
            super().dump_bytecode(bucket)


def template_cache() -> FileSystemBytecodeCache | None:
    """In the folder that Jinja keeps for this user alone, under the system's temporary one."""
    try:
        return _Optional()
    except (OSError, RuntimeError):
        return None


@cache
def _fingerprint(package: Path) -> str:
    """Of all that a filter can depend on, so that an upgrade compiles every template again."""
    digest = sha256(version("jinja2").encode())
    for file in sorted((*package.rglob("*.py"), *package.rglob("*.toml"))):
        digest.update(file.read_bytes())
    return digest.hexdigest()
