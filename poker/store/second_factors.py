"""Encrypting the second factors of a database from before they were stored that way."""

import sqlite3

from poker.store.instance import Instance

_FERNET_TOKEN = "gAAAA*"


def encrypt_any_in_the_clear(connection: sqlite3.Connection, instance: Instance) -> None:
    if not connection.execute("PRAGMA table_info(second_factors)").fetchall():
        return
    connection.execute("PRAGMA secure_delete = true")
    clear = "SELECT user_id, secret FROM second_factors WHERE secret NOT GLOB ?"
    for user_id, secret in connection.execute(clear, (_FERNET_TOKEN,)).fetchall():
        token = instance.two_step_cipher().encrypt(secret.encode()).decode()
        connection.execute(
            "UPDATE second_factors SET secret = ? WHERE user_id = ?", (token, user_id)
        )
