"""The real server, stopped and continued by a signal."""

import os
import re
import signal
import time

from tests.cli.remote import Remote


def freeze(server, seconds):
    os.killpg(server.process.pid, signal.SIGSTOP)
    time.sleep(seconds)
    os.killpg(server.process.pid, signal.SIGCONT)


def time_left(socket):
    message = socket.wait_for('role="timer"')
    return float(re.search(r'role="timer" data-left="([^"]+)"', message)[1])


def test_a_freeze_longer_than_a_turn_times_nobody_out_and_pages_are_told(server):
    server.set_timing(after_deal=0.1, before_hand=0.1, decision=2, bank_at_first=0.5)
    server.start()
    ada, bob = Remote(server, "Ada"), Remote(server, "Bob")
    socket, _ = ada.connect(), bob.connect()
    for seat, player in enumerate((ada, bob), 1):
        player.submit(f"/tables/nl10/seats/{seat}", amount="10")
    before = time_left(socket)
    freeze(server, 3)
    assert 1 < time_left(socket) < before
    assert server.sql("SELECT * FROM actions") == []
