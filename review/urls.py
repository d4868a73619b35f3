from django.contrib.auth.views import LogoutView
from django.urls import include, path

from review import knowledge_urls
from review.views import (
    accounts,
    automatic,
    cards,
    decisions,
    entities,
    facts,
    home,
    language,
    ledger,
    observations,
    rules,
    switch,
    today,
    uploads,
    waiting,
)

in_a_base = [
    path("", today.today, name="review"),
    path("today/changes/", today.changes, name="today-changes"),
    path("today/more/", today.more, name="take-more"),
    path("waiting/", waiting.waiting, name="waiting"),
    path("waiting/answer/", waiting.answer_all, name="answer-all"),
    path("waiting/undo/", waiting.undo_all, name="undo-all"),
    path("automatic/", automatic.automatic, name="automatic"),
    path("automatic/my-word/", automatic.my_word, name="my-word"),
    path("automatic/rules/", rules.rules, name="rules"),
    path("automatic/rules/new/", rules.new_rule, name="new-rule"),
    path("automatic/rules/<int:rule_id>/preview/", rules.preview, name="rule-preview"),
    path("automatic/rules/<int:rule_id>/act/", rules.act, name="act-on-rule"),
    path("cards/<int:card_id>/", cards.card, name="card"),
    path("cards/<int:card_id>/answer/", cards.answer, name="answer"),
    path("cards/<int:card_id>/undo/<int:entry_id>/", cards.undo_answer, name="undo-answer"),
    path("ledger/", ledger.entries, name="ledger"),
    path("ledger/<int:entry_id>/act/", ledger.act, name="act-on-entry"),
    path("agent/", decisions.decisions, name="decisions"),
    path("agent/<int:decision_id>/", decisions.decision, name="decision"),
    path("agent/<int:decision_id>/act/", decisions.act, name="act-on-decision"),
    path("upload/", uploads.upload_page, name="upload"),
    path("switch/", switch.switch, name="switch"),
    path("entities/<int:entity_id>/", entities.entity, name="entity"),
    path("entities/<int:entity_id>/sources/", entities.sources, name="entity-sources"),
    path("entities/<int:entity_id>/split/", entities.split, name="split"),
    path("entities/<int:entity_id>/undo/", entities.undo, name="undo-on-entity"),
    path("facts/", facts.current_facts, name="facts"),
    path("observations/<int:observation_id>/", observations.whole_text, name="observation"),
    *knowledge_urls.urlpatterns,
]

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<user_id>/<token>/", accounts.sign_in_by_link, name="sign-in-link"),
    path("first-run/<token>/", accounts.first_run, name="first-run"),
    path("sign-out/", LogoutView.as_view(next_page="sign-in"), name="sign-out"),
    path("language/", language.switch, name="set_language"),
    # Django's view fixes the name `uidb64`. Here it holds the plain id.
    path("invitation/<uidb64>/<token>/", accounts.AcceptInvitation.as_view(), name="invitation"),
    path("review/<slug:slug>/", include(in_a_base)),
]
