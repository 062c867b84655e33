"""The real server, stopped and continued by a signal."""

import os
import re
import signal
import sys
import time

from wsproto import events

from tests.cli import impatient_server
from tests.cli.remote import Remote
from tests.server import ROOT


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


def test_a_freeze_ends_neither_worker_nor_socket_but_a_stuck_worker_is_replaced(server):
    server.set_timing()
    server.start((sys.executable, "-m", impatient_server.__name__), cwd=ROOT)
    master, socket = server.process.pid, Remote(server).connect("/ws")
    ping = socket.next_event(events.Ping)
    time.sleep(0.3)  # until it is waiting for the answer
    os.killpg(master, signal.SIGSTOP)
    time.sleep(4)
    os.kill(master, signal.SIGCONT)  # it wakes first, and finds the worker silent
    time.sleep(0.2)
    os.killpg(master, signal.SIGCONT)
    time.sleep(0.3)
    socket.send(ping.response())
    socket.send({"do": "ping"})
    socket.wait_for("{}")
    assert "TIMEOUT" not in server.log.read_text()

    os.killpg(master, signal.SIGSTOP)
    os.kill(master, signal.SIGCONT)
    assert Remote(server).get("/healthz")
    assert "WORKER TIMEOUT" in server.log.read_text()
