"""Looks into a daemon's store, and changes it."""
import sqlite3
from contextlib import closing

HOUR_MS = 3600 * 1000


def stop(daemon):
    daemon.process.terminate()
    daemon.process.wait(30)


def in_store(folder, sql):
    with closing(sqlite3.connect(folder / "state/uopd.db", isolation_level=None)) as store:
        return store.execute(sql).fetchall()


def age(folder, label, hours):
    in_store(folder, f"UPDATE orders SET created = created - {hours * HOUR_MS}, "
                     f"ended = ended - {hours * HOUR_MS} WHERE label = '{label}'")


def all_pages(daemon, kind):
    found, path = [], f"/v1/{kind}?limit=1000"
    while path:
        page = daemon.get(path)
        found, path = found + page[kind], page["next"]
    return found
