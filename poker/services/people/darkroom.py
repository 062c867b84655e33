"""Cropping uploads in a child process, where no file can stall the tables or use up the memory."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import gevent
from gevent.lock import Semaphore

from poker.services.people.upload_limits import MOST_JPEG_PIXELS, MOST_PIXELS, Fault
from poker.text.refusal import Refusal

log = logging.getLogger(__name__)

MOST_AT_ONCE = 8  # arriving or waiting, each in a temporary file
LONGEST_RUN = 15  # seconds


class Darkroom:
    def __init__(self) -> None:
        self._senders: set[int] = set()
        self._turn = Semaphore()

    @contextmanager
    def place_for(self, user_id: int) -> Iterator[None]:
        """Taken before the upload is read."""
        if user_id in self._senders:
            raise Refusal("picture_on_its_way")
        if len(self._senders) >= MOST_AT_ONCE:
            raise Refusal("pictures_busy")
        self._senders.add(user_id)
        try:
            yield
        finally:
            self._senders.remove(user_id)

    def crop(self, upload: IO[bytes]) -> bytes:
        return self.develop(upload, "poker.services.people.cropping")

    def develop(self, upload: IO[bytes], module: str) -> bytes:
        """`upload` must be a real file, or become one when asked for its number."""
        try:
            with self._turn, TemporaryFile() as output:
                status = _run(module, upload, output)
                output.seek(0)
                cropped = output.read()
        except OSError:
            log.exception("Cannot crop a picture")
            raise Refusal("picture_not_cropped") from None
        if status:
            raise _refusal(status)
        return cropped


def _run(module: str, upload: IO[bytes], output: IO[bytes]) -> int:
    number = upload.fileno()
    upload.flush()
    os.lseek(number, 0, os.SEEK_SET)  # a buffered file's own seek may not move it
    child = subprocess.Popen(
        [sys.executable, "-Wignore", "-m", module],
        cwd=Path(__file__).parents[3],  # so that it runs this very code, installed or not
        stdin=number,
        stdout=output,
    )
    try:
        give_up_at = time.monotonic() + LONGEST_RUN
        while (status := child.poll()) is None and time.monotonic() < give_up_at:
            gevent.sleep(0.02)
        return Fault.TOO_HARD if status is None else status
    finally:
        if child.poll() is None:
            child.kill()
            child.wait()


def _refusal(status: int) -> Refusal:
    match status:
        case Fault.NO_PICTURE:
            return Refusal("not_a_picture")
        case Fault.HEIC:
            return Refusal("picture_is_heic")
        case Fault.DAMAGED:
            return Refusal("picture_damaged")
        case Fault.TOO_MANY_PIXELS:
            jpeg, other = MOST_JPEG_PIXELS // 10**6, MOST_PIXELS // 10**6
            return Refusal("picture_too_many_pixels", jpeg=jpeg, other=other)
        case Fault.TOO_HARD:
            return Refusal("picture_too_hard")
        case Fault.SVG:
            return Refusal("logo_is_svg")
        case Fault.BLANK:
            return Refusal("logo_is_blank")
    log.error("Cropping a picture ended with status %d", status)
    return Refusal("picture_not_cropped")
