"""Ways in: a password, an invitation that sets one, a link that works once, and the first staff account."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from governance.rates.limiting import DEAD_LINKS, address_of
from governance.setup.first_run import check_first_run, create_first_staff
from governance.setup.invitations import invitation_signer, sign_in_signer
from graph.api.common import parse_id
from graph.errors import NotFound, TooMany
from graph.models import Base, User
from review.admin.guide import guide_url
from review.sign_in_limits import count_sign_in, welcome


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The email or the password is wrong, or the account has been switched off."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.input_type = "email"


class FirstStaffForm(SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    email = forms.EmailField(
        label=_("Email"), max_length=254, widget=forms.EmailInput({"autocomplete": "username", "autofocus": True})
    )
    field_order = ["email"]

    def clean_email(self) -> str:
        """The password is then checked for likeness to it."""
        email: str = self.cleaned_data["email"]
        self.user.email = email
        return email


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        # As the form will read it, so that no other spelling of an account gets a new allowance.
        email = form.fields["username"].to_python(form["username"].data) or ""
        try:
            count_sign_in(request, email.strip().lower())
        except TooMany as refusal:
            return _too_many(request, refusal)
        return welcome(request, self.form_valid(form)) if form.is_valid() else self.form_invalid(form)


def _too_many(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    context = {"refusal": refusal.message}
    return TemplateResponse(request, "429.html", context, status=refusal.status, headers=refusal.headers)


def _active_user(user_id: str) -> User | None:
    try:
        return User.objects.filter(id=parse_id(user_id), is_active=True).first()
    except NotFound:
        return None


def _dead_link(request: HttpRequest) -> HttpResponse:
    """One page for every cause, so that it does not tell which accounts exist."""
    try:
        DEAD_LINKS.spend(address_of(request))
        response = render(request, "accounts/dead_link.html", status=410)
    except TooMany as refusal:
        response = _too_many(request, refusal)
    response["Referrer-Policy"] = "no-referrer"
    return response


class AcceptInvitation(PasswordResetConfirmView):
    """Django moves the token into the session and redirects, so the form's address holds no secret."""

    token_generator = invitation_signer
    template_name = "accounts/set_password.html"
    post_reset_login = True
    success_url = reverse_lazy("home")

    def get_user(self, uidb64: str) -> User | None:
        return _active_user(uidb64)

    def form_valid(self, form: Any) -> HttpResponse:
        return welcome(self.request, super().form_valid(form))

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        if not self.validlink:
            return _dead_link(self.request)
        return super().render_to_response(context, **response_kwargs)


@never_cache
@require_GET  # A HEAD from a link checker must not use the link up.
def sign_in_by_link(request: HttpRequest, user_id: str, token: str) -> HttpResponse:
    user = _active_user(user_id)
    if user is None or not sign_in_signer.check_token(user, token):
        return _dead_link(request)
    login(request, user)
    return welcome(request, redirect("home"))


@never_cache
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    form = FirstStaffForm(User(), request.POST or None)
    try:
        check_first_run(token)
        if not form.is_valid():
            return render(request, "accounts/first_run.html", {"form": form})
        login(request, create_first_staff(token, form.cleaned_data["email"], form.cleaned_data["new_password1"]))
    except NotFound:
        return _dead_link(request)
    return welcome(request, redirect("home" if Base.objects.filter(fictional=False).exists() else guide_url()))
