"""Who is using the admin, and which bases they administer."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from graph.access import bases_of
from graph.models import Base, Role, User


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def is_staff(request: HttpRequest) -> bool:
    return request.user.is_active and request.user.is_staff


def may_enter(request: HttpRequest) -> bool:
    return is_staff(request) or (request.user.is_active and bool(administered(request)))


def administered(request: HttpRequest) -> dict[int, Base]:
    """Kept on the request, because one page asks dozens of times."""
    if "administered" not in vars(request):
        bases = bases_of(user_of(request), Role.ADMIN).order_by("name", "pk")
        vars(request)["administered"] = {base.pk: base for base in bases}
    found: dict[int, Base] = vars(request)["administered"]
    return found
