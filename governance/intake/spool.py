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
        found = spool.execute(
            "SELECT key, row FROM (SELECT min(rowid) AS first, key FROM rows GROUP BY key ORDER BY first LIMIT -1)"
            " CROSS JOIN rows USING (key)"
        )
        for key, group in groupby(found, itemgetter(0)):
            yield key, [pickle.loads(row) for _, row in group]
