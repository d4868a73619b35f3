"""Chinese cues, in the notation of `cues`. Traditional characters are flattened to these before matching."""

from governance.language.chinese import denials, doubts, look_alikes, relays
from governance.language.kinds import Kind

CUES = {
    Kind.QUESTION: doubts.QUESTIONS,
    Kind.CHOICE: doubts.CHOICES,
    Kind.ALTERNATIVE: doubts.ALTERNATIVES,
    Kind.GUESS: doubts.GUESSES,
    Kind.CONDITION: doubts.CONDITIONS,
    Kind.PROPOSAL: doubts.PROPOSALS,
    Kind.REFUTATION: denials.REFUTATIONS,
    Kind.NEGATION: denials.NEGATIONS,
    Kind.REPLACEMENT: denials.REPLACEMENTS,
    Kind.CANCELLATION: denials.CANCELLATIONS,
    Kind.RELAY: relays.RELAYS,
    Kind.LOOK_ALIKE: look_alikes.LOOK_ALIKES,
}
