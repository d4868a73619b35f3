from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_of(read):
    """The SQL of a second reading, since the first fills the cache of the set-up."""
    read()
    with CaptureQueriesContext(connection) as queries:
        read()
    return [query["sql"] for query in queries]
