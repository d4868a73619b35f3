"""Holds a file's rows on disk, so that those about one thing come back together while memory stays flat."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

_T = TypeVar("_T")


def grouped(keyed: Iterable[tuple[str, _T]]) -> Iterator[tuple[str, list[_T]]]:
    """Reads all before it gives any. Groups come in the order of their first members."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE rows (key TEXT, row BLOB)")
        spool.executemany("INSERT INTO rows VALUES (?, ?)", ((key, pickle.dumps(row)) for key, row in keyed))
        spool.execute("CREATE INDEX by_key ON rows (key)")
        # Most files repeat no key, and need no sorting.
        if spool.execute("SELECT 1 FROM rows GROUP BY key HAVING count(*) > 1").fetchone():
            order = "(SELECT min(rowid) FROM rows AS same WHERE same.key = rows.key), rowid"
        else:
            order = "rowid"
        found = spool.execute(f"SELECT key, row FROM rows ORDER BY {order}")
        for key, group in groupby(found, itemgetter(0)):
            yield key, [pickle.loads(row) for _, row in group]
