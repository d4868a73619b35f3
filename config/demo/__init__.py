"""Loads the demo base, through the same functions as any other write."""

from django.db import transaction

from config.demo.story import BUYER, COUNTED, SETUP, YOU, observations
from governance.attention.cards import CardView, view_cards
from governance.attention.deciding import answer_card
from governance.attention.options import ACCEPT
from governance.attention.today import open_cards
from governance.gate.writing import write_observations
from governance.inputs import RuleIn, SetupIn, TokenIn
from governance.rules.standing import draft_rule, make_rule
from governance.setup.configuring import configure, ensure_base
from governance.setup.tokens import issue_token, revoke_token
from governance.work import Left, take_turn
from governance.writers import writers_turn
from graph.access import Caller, enter
from graph.errors import Clash, Refusal
from graph.models import Observation, Role, Token, User
from ledger.models import Actor, ActorKind

SLUG, AGENT = "demo", "demo agent"


def _tell_story(token: Token) -> None:
    for result in write_observations(enter(SLUG, token=token), list(observations())):
        if isinstance(result, Refusal):
            raise result
    buyer = enter(SLUG, user=User.objects.get(email=BUYER))
    card = open_cards(buyer).get(predicate__name="incoterm")
    answer_card(buyer, card.id, ACCEPT, why="It matches the contract.")
    on_pallets = open_cards(buyer, predicate=buyer.setup.predicate("pallet_count"))
    for view in view_cards(buyer.setup, on_pallets)[: len(COUNTED)]:
        assert isinstance(view, CardView)
        loaded = next(side for side in view.sides if side.lead.observation.source.key == "carrier")
        answer_card(buyer, view.card.id, loaded.id, why="Counted at the dock.")
    trust = RuleIn.model_validate({"source": "carrier", "predicates": ["tracking_number"]})
    make_rule(buyer, draft_rule(buyer, trust), why="The carrier issues these numbers.")


def load_demo() -> tuple[User, str]:
    """Gives the demo's editor and a fresh agent's token. A demo that is already there keeps its answers."""
    maker = Actor(ActorKind.MACHINE, "demo")
    with writers_turn(), transaction.atomic():
        setup = ensure_base(SLUG, maker, fictional=True)
        if not setup.base.fictional:
            raise Clash("A real base is already named “demo”. Run the demo with another RATIFACT_HOME.")
        is_new = not Observation.objects.of(setup.id).exists()
        wanted = SetupIn(**SETUP) if is_new else SetupIn(members=SETUP["members"][:1])
        admin = Caller(configure(Caller(setup, maker, Role.ADMIN), wanted), maker, Role.ADMIN)
        for earlier in Token.objects.filter(base_id=setup.id, agent=AGENT, revoked_at=None):
            revoke_token(admin, earlier.id)
        token, secret = issue_token(admin, TokenIn(agent=AGENT, sources=[source["key"] for source in SETUP["sources"]]))
        if is_new:
            _tell_story(token)
    # The worker has not started yet, and the first page should already show the duplicates.
    while take_turn(setup.id) is not Left.NOTHING:
        pass
    return User.objects.get(email=YOU), secret
