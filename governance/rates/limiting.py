"""The stated limits. Each is a count in a window that opens at its first try."""

import math
import time
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from governance.rates.storage import DatabaseStorage
from graph.errors import TooMany


@cache
def _limiter(shared: bool) -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(DatabaseStorage() if shared else MemoryStorage())


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    tries: int
    minutes: int
    shared: bool = True

    def spend(self, *who: object) -> None:
        self.check(*who)  # Asking first spares a flood the write.
        if not self.count(*who):
            raise self._refusal(who)

    def check(self, *who: object) -> None:
        if not _limiter(self.shared).test(*self._counted(who)):
            raise self._refusal(who)

    def count(self, *who: object) -> bool:
        """Says whether this try was within the limit."""
        return _limiter(self.shared).hit(*self._counted(who))

    def _refusal(self, who: tuple[object, ...]) -> TooMany:
        ends_at = _limiter(self.shared).get_window_stats(*self._counted(who)).reset_time
        seconds = max(1, math.ceil(ends_at - time.time()))
        return TooMany(_("This was tried too often. Try again in %(seconds)s s.") % {"seconds": seconds}, seconds)

    def forget(self, *who: object) -> None:
        _limiter(self.shared).clear(*self._counted(who))

    def _counted(self, who: tuple[object, ...]) -> tuple[RateLimitItem, str]:
        # What is typed as an email is now and then a password.
        hashed = salted_hmac(self.name, ascii(who), algorithm="sha256").hexdigest()
        return RateLimitItemPerMinute(self.tries, self.minutes, self.name), hashed


SIGN_INS_BY_ADDRESS = Limit("sign-ins by address", 300, 5)
SIGN_INS_BY_CLIENT = Limit("sign-ins to an account by one client", 10, 5)
SIGN_INS_BY_ACCOUNT = Limit("sign-ins to an account", 50, 5)
DEAD_LINKS = Limit("dead links", 100, 5)
NEW_TOKENS = Limit("new tokens", 2000, 1)
INVITATIONS_BY_SENDER = Limit("invitations by sender", 1000, 60)
INVITATIONS_BY_MEMBER = Limit("invitations to a member", 20, 60)
# In each process's memory, so that a flood of them never takes the database's write lock.
WRONG_TOKENS = Limit("wrong tokens", 600, 1, shared=False)


def address_of(request: HttpRequest) -> str:
    """One IPv6 subscriber holds a whole /64. A proxy may forward the port too, or a word in place of the address."""
    given: str = request.META.get("REMOTE_ADDR", "")
    host = split_domain_port(given)[0].strip("[]") or given
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host
