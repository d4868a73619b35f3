"""Tells ledger entries as sentences. Entries hold claim ids, and the values are looked up here."""

from collections.abc import Sequence
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.explanations import RULES
from governance.rules.wording import describe_terms
from graph import rows
from graph.models import Claim
from ledger.models import Entry

_SHOWN = 3


def narrate(entries: Sequence[Entry]) -> list[str]:
    details = [entry.details for entry in entries]
    claim_ids = (claim_id for one in details for side in ("before", "after") for claim_id in one.get(side, [])[:_SHOWN])
    claims = {claim.id: claim for claim in rows.select(Claim, "id", claim_ids)}
    return [_sentence(entry.action, one, claims) for entry, one in zip(entries, details, strict=True)]


def _listed(names: Sequence[str], total: int | None = None) -> str:
    more = (total or len(names)) - _SHOWN
    listed = ", ".join(dict.fromkeys(names[:_SHOWN]))
    return _("%(listed)s and %(more)s more") % {"listed": listed, "more": more} if more > 0 else listed


def _value(claim: Claim) -> str:
    return (_("the end of “%s”") if claim.ends else _("“%s”")) % Truncator(claim.value).chars(120)


def _sentence(action: str, details: dict[str, Any], claims: dict[int, Claim]) -> str:
    if "pair" in details:
        return _about_a_pair(action, details)
    if "retracted" in details:
        return _about_a_retraction(action, details["retracted"])
    if "terms" in details:
        return _about_a_rule(action, details)
    if "subject" not in details:
        return _about_the_base(action, details)
    before, after = details.get("before", []), details.get("after", [])[:1]
    words = {
        "slot": _("%(predicate)s of %(subject)s") % (details | {"predicate": details["predicate"].replace("_", " ")}),
        "before": _listed([_value(claims[claim_id]) for claim_id in before[:_SHOWN]], len(before)),
        "after": _listed([_value(claims[claim_id]) for claim_id in after]),
    }
    if action == "commit":
        done = _("Committed %(after)s as the %(slot)s.")
        if before and not details["ends"]:
            done = _("Committed %(after)s as the %(slot)s, in place of %(before)s.")
        return f"{done % words} {_(RULES[details['rule']])}"
    if action == "outweigh":
        return _("Set aside %(before)s, and kept %(after)s as the %(slot)s, by a standing rule.") % words
    if action == "undo" and details["undone"] == "outweigh":
        return _("Undid setting aside another value of the %(slot)s, which asks a person.") % words
    if details.get("kind") == "statement" and (ended := claims[after[0]]).ends:
        words["value"] = Truncator(ended.value).chars(120)
        return _("Stated that “%(value)s” is no longer the %(slot)s.") % words
    if details.get("kind") == "statement":
        stated = _("Stated %(after)s as the %(slot)s, in place of %(before)s.")
        return (stated if before else _("Stated %(after)s as the %(slot)s.")) % words
    if action == "withdraw":
        return _("Withdrew %(before)s as the %(slot)s: the evidence no longer ratifies it.") % words
    if action == "redate":
        return _("Changed the time in which %(before)s was the %(slot)s.") % words
    if action == "undo" and details["undone"] == "commit":
        return _("Undid the commit of %(before)s as the %(slot)s, which rejects it.") % words
    if action == "undo":
        return _("Undid an answer on the %(slot)s.") % words
    if not after:
        return _("Rejected %(before)s as the %(slot)s.") % words
    return (
        _("Chose %(after)s over %(before)s as the %(slot)s.") if before else _("Accepted %(after)s as the %(slot)s.")
    ) % words


def _about_a_pair(action: str, details: dict[str, Any]) -> str:
    return {
        "propose_pair": _("Proposed that “%(left)s” and “%(right)s” may be the same."),
        "merge": _("Merged “%(left)s” and “%(right)s”."),
        "keep": _("Kept “%(left)s” apart from “%(right)s”."),
        "split": _("Split a namesake off “%(left)s”."),
        "undo merge": _("Undid the merge of “%(left)s” and “%(right)s”."),
        "undo keep": _("Undid keeping “%(left)s” apart from “%(right)s”."),
        "undo split": _("Undid the split of “%(left)s”."),
    }[f"undo {details['undone']}" if action == "undo" else action] % details


def _about_a_rule(action: str, details: dict[str, Any]) -> str:
    if "undos" in details:
        action = "trip"
    return {
        "make_rule": _("Made a standing rule: %s."),
        "answer": _("Declined a standing rule: %s."),
        "suspend_rule": _("Suspended a standing rule: %s."),
        "trip": _("Suspended a standing rule, because people undid its decisions: %s."),
        "resume_rule": _("Resumed a standing rule: %s."),
        "undo make_rule": _("Undid a standing rule: %s."),
        "undo answer": _("Undid declining a standing rule: %s."),
    }[f"undo {details['undone']}" if action == "undo" else action] % describe_terms(details["terms"])


def _about_a_retraction(action: str, target: dict[str, Any]) -> str:
    what = {
        "observation": _("an observation from “%(name)s”"),
        "import": _("the import “%(name)s”"),
        "source": _("all that the source “%(name)s” had said"),
        "token": _("all that a token of “%(name)s” had written"),
    }[target["kind"]] % target
    return {"retract": _("Retracted %s."), "erase": _("Erased %s."), "undo": _("Undid the retraction of %s.")}[
        action
    ] % what


def _about_the_base(action: str, details: dict[str, Any]) -> str:
    match action:
        case "record":
            count = len(details["observations"])
            return ngettext("Recorded %s observation.", "Recorded %s observations.", count) % count
        case "interpret":
            count = len(details["after"])
            return ngettext("Added %s claim to an observation.", "Added %s claims to an observation.", count) % count
        case "spot_check" if details["right"]:
            return _("Checked entry %(position)s, and found it right.") % details
        case "spot_check":
            return _("Checked entry %(position)s, and found it wrong.") % details
        case "undo" if details["undone"] == "spot_check":
            return _("Undid the check of entry %(position)s.") % details
        case "cite":
            return (
                ngettext(
                    "Gave an answer from %(facts)s fact.", "Gave an answer from %(facts)s facts.", details["facts"]
                )
                % details
            )
        case "export" if count := details["entities"]:
            return (
                ngettext(
                    "Exported %(entities)s entity as %(format)s.",
                    "Exported %(entities)s entities as %(format)s.",
                    count,
                )
                % details
            )
        case "export":
            return _("Exported the whole base as %(format)s.") % details
        case "recall":
            count = len(details["recalls"])
            return ngettext("Recalled %s answer or export.", "Recalled %s answers or exports.", count) % count
        case "answer" if details["option"] == "many":
            return _("Decided that “%(predicate)s” can have several values at once.") % details
        case "answer":
            return _("Decided that “%(predicate)s” has one value at a time.") % details
        case "undo":
            return _("Undid the answer on how many values “%(predicate)s” has.") % details
        case "introduce" if "sources" in details:
            return _("Brought in new sources, with no authority: %s.") % _listed(details["sources"])
        case "introduce":
            return _("Used undeclared predicates: %s.") % _listed(details["predicates"])
        case "switch":
            return _("Switched governance on.") if details["governance"] else _("Switched governance off.")
        case "trip_breaker":
            merges = _listed([" / ".join(names) for names in details["merges"]])
            return _("Switched governance off, because people undid automatic merges: %s.") % merges
        case "configure":
            return _("Changed the set-up: %s.") % _listed(
                [f"{_(one['what'])} {one['name']}" for one in details["changes"]]
            )
        case "find_copying" if details["found"]:
            return _("Found sources that share errors: %s.") % _listed([" / ".join(pair) for pair in details["found"]])
        case "find_copying":
            return _("Sources no longer share errors: %s.") % _listed([" / ".join(pair) for pair in details["cleared"]])
    return {
        "create_base": _("Created the base “%(base)s”."),
        "remove_member": _("Removed the member %(member)s."),
        "invite": _("Invited %(member)s."),
        "create_webhook": _("Created a %(service)s webhook for the source “%(source)s”."),
        "set_webhook_secret": _("Set the secret of a %(service)s webhook for the source “%(source)s”."),
        "issue_token": _("Issued a token to %(holder)s."),
        "revoke_token": _("Revoked a token of %(holder)s."),
    }[action] % details
