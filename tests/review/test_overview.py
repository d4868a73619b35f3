"""The overview's numbers, against counts of the rows that they stand for."""

import re
from collections import Counter
from datetime import date

from django.db.models import Q
from hypothesis import given
from hypothesis import strategies as st

from governance.attention.overview import WEEKS, Overview, Week, overview_of
from governance.attention.spot_checks import Decider
from governance.models import Card
from governance.tallies import decider_of
from graph.models import Claim
from graph.setup import current_setup
from ledger.models import ActorKind, Entry
from review import plots
from review.views.overview import SOURCES_A_PAGE
from tests.attention.conftest import dispute, later, order, pick, teach
from tests.review.pages import Pages, words
from tests.review.queries import queries_of
from tests.review.stories import held, merged


def counted(world):
    return overview_of(current_setup(world.id))


def section(pages, name, query=""):
    return words(re.search(rf'<section id="{name}"[^>]*>(.*?)</section>', pages.read(f"overview/{query}"), re.S)[1])


def test_the_tallies_equal_the_real_counts(world):
    merged(world)
    held(world)
    teach(world, range(3))
    world.say("mail", "budget", 5)
    world.say("carrier", "budget", 5)
    dispute(world, 8, Graz="mail", Linz="chat")
    world.undo(pick(world, 8, "Graz"))
    world.say("sheet", "tag", "retired by a rule")
    world.editor.ok("POST", "/rules", {"source": "sheet"})
    world.say("phone", "tag", "retracted")
    world.editor.ok("POST", "/retractions", {"source": "phone"})
    world.agent.ok("POST", "/observations", again := world.observation("erp", "status", "open"))
    world.agent.ok("POST", "/observations", again)
    world.work()

    overview, cards = counted(world), Card.objects.of(world.id)
    reached = cards.filter(Q(open=True) | Q(answer__isnull=False))
    machine = Entry.objects.filter(chain_id=world.id, actor_kind=ActorKind.MACHINE)
    pairs = machine.filter(action__in=["merge", "keep"]).count() + reached.filter(kind="duplicate").count()
    assert pairs >= 2
    assert overview.reached == reached.count() < cards.count()
    assert overview.items == Claim.objects.of(world.id).count() + pairs
    assert overview.open == Counter(cards.filter(open=True).values_list("kind", flat=True))
    assert overview.automatic == Counter(filter(None, (decider_of(e.action, e.details) for e in machine)))


def test_a_card_counts_in_the_week_in_which_it_opened_until_evidence_retires_it(world):
    with later(weeks=-2):
        dispute(world, 1, Graz="mail", Linz="chat")
        world.say("mail", "budget", 5)
    pick(world, 1, "Graz")
    assert [(week.reached, week.items) for week in counted(world).weeks[-3:]] == [(2, 3), (0, 0), (0, 0)]
    world.say("carrier", "budget", 5)
    assert [(week.reached, week.items) for week in counted(world).weeks[-3:]] == [(1, 3), (0, 0), (0, 1)]


def test_the_queue_is_counted_by_age_even_before_the_first_week(world, pages):
    for number, days in enumerate((0, 2, 3, 6, 7 * WEEKS + 10)):
        with later(days=-days):
            world.say("mail", "budget", 5, subject=order(number))
    assert counted(world).reached == 4
    ages = section(pages, "ages")
    assert f"5 open, the oldest for {7 * WEEKS + 10} days" in ages
    assert "30 days or more Claim 1 1 2 0 0 1" in ages


def test_a_viewer_reads_the_share_and_each_rules_record(world):
    viewer = Pages(world, world.viewer_email)
    assert "No rule has decided anything yet" in section(viewer, "rule-records")
    entries = [world.say("erp", "status", "open", subject=order(number))["entry"] for number in range(3)]
    world.say("mail", "budget", 5)
    world.editor.ok("POST", f"/spot-checks/{entries[0]}", {"right": True})
    assert "25.0% 1 of 4" in section(viewer, "reach")
    assert "Systems of record 3 decided 0 wrong of 1 checked" in section(viewer, "rule-records")


def test_each_source_has_its_record_and_those_that_it_copies(world, pages):
    teach(world, range(3), wrong="mail chat")
    world.set_up(sources=[{"key": f"site-{number:02}"} for number in range(SOURCES_A_PAGE + 5)])
    listed = section(pages, "source-records")
    assert "carrier 0 wrong of 3 checked On “city”" in listed
    assert "mail Shares errors with chat, so they count as one 3 wrong of 3 checked" in listed
    assert "site-24" not in listed
    assert "site-24" in section(pages, "source-records", "?page=2")
    assert "carrier" not in section(pages, "source-records", "?source=MAIL")
    assert "site-" not in section(pages, "source-records", "?predicate=city&page=nonsense")


def test_it_counts_no_card_or_claim_and_makes_a_fixed_number_of_queries(world, pages):
    few = queries_of(lambda: pages.read("overview/"))
    teach(world, range(3))
    world.batch([world.observation("mail", "budget", 5, subject=order(number)) for number in range(40)])
    many = queries_of(lambda: pages.read("overview/"))
    assert len(many) == len(few)
    assert not [
        sql for sql in many if (Card._meta.db_table in sql and "LIMIT" not in sql) or Claim._meta.db_table in sql
    ]


@given(st.lists(st.dictionaries(st.sampled_from("abcdefghi"), st.integers(1, 10**7)), min_size=1, max_size=WEEKS))
def test_columns_stay_in_the_plot_and_the_table_loses_nothing(counts):
    overview = Overview([Week(date(2026, 1, 5), automatic=Counter(one)) for one in counts], [], None)
    plot = plots.rules_plot(overview, [Decider(key, key) for key in "abcdefghi"])
    assert sum(sum(numbers) for _, numbers in plot.rows) == overview.automatic.total()
    for segment in (segment for column in plot.columns for segment in column.segments):
        assert 99.99 - plots.TALLEST <= float(segment.y[:-1]) <= 100
        assert segment.colour < len(plot.legend) <= plots.COLOURS
