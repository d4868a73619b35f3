"""The English terms that cues are written with, and the shapes of clauses."""

from governance.language.dates import MONTH

# Words that may come before a cue that must open its clause.
FILLER = (
    "so|and|but|or|ok|okay|hey|hi|also|well|um+|hm+|uh|oh|btw|wait|then|now|just|sorry|team|guys|folks|all|yo|qq|pls"
    "|please|quick q|quick one|anyway|lol|yeah|only"
)
# Cues that are also names, when they have a capital.
NAME_LIKE = frozenset(
    ("May", "Hope", "Will", "Chance", "Wish", "Never", "No", "Not", "Say", "Pending", "Draft", "Target", "Per", "Can")
)

# A cue writes one as <END>.
TERMS = {
    # The end of the sentence, and of a clause.
    "END": r"(?=[\W_]{0,12}$)",
    "STOP": r"(?=\s*(?:[,;:.!)—–(]|-\s|$))",
    "WHO": r"i|we|you|u|ya|he|she|it|they|there|anyone|anybody|someone|somebody|everyone|y'all",
    "THE": r"the|this|that|these|those|our|your|ur|their|his|her|my|its",
    "AUX": r"is|are|was|were|do|does|did|has|have|had|will|would|can|could|should|shall",
    # Any number of adverbs.
    "ADV": r"(?:\w+ly |just |still |also |already |all |really |even |ever |yet |now |quite |too )*",
    "AMOUNT": rf"[$€£¥]?\d|(?:usd|eur|rmb|cny|gbp)\s*\d|{MONTH}\b|the \d|(?:mon|tues|wednes|thurs|fri)day"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|\w+ty)\b",
    # A participle.
    "DONE": r"\w+(?:ed|ing)|sent|paid|set|due|been|got|made|built|done|sold|held|born|lost|won|left|gone|shown",
    # The value that is replaced, up to the end of its clause.
    "OLD": r"(?:(?!\b(?:but|now|to|it|is|and|we)\b)(?:[^,;()—–]|,(?=\s?\d))){1,50}",
    # What follows the month of May, and never the verb.
    "AFTERMAY": r"the|and|or|to|through|until|at|in|of|is|was|for|with|this|last|next",
    # What follows "from" without naming a sender.
    "NOSENDER": r"(?:me|us|my|our|now|here|then|today|tomorrow|next|this|\w+day)",
    # The "may" just read is not that of "6 May".
    "NOTADAY": r"(?<!^may)(?<!\s\d\smay)(?<!\s\d\d\smay)(?<!^\d\smay)(?<!^\d\d\smay)(?<!\dth\smay)",
    "NOUN": r"(?!(?:be|do|have|get|go|not|also|now|still|then|just|\w+ly)\b)\w+",
    # The rest of "Sign today and we ship", where the order is a condition.
    "ANDTHEN": r"(?!(?:is|was|has|\w+ed)\b).{1,50}?\band (?:i|we|you|it|they|the|your|\w+(?= is| will))\b"
    r"(?!(?: \w+){0,2} (?:was|were|\w+ed)\b)",
    # What lies between "moved" and the old value.
    "PATH": r"(?: \S+){0,5}? from",
    "SURE": r"sure|certain|positive|confident|convinced|clear|confirmed|verified|final|finali[sz]ed|official|firm"
    r"|definite|decided|settled|locked|guaranteed|100|set in stone|a given|agreed|known",
    "SAYS": r"says|said|saying|tells|told|telling|writes|wrote|states|stated|reports|reported|mentions|mentioned"
    r"|confirms|confirmed|advises|advised|informs|informed|announces|announced|indicates|indicated|replied|responded"
    r"|emailed|texted|messaged|notified|noted|explained|promised|promises|insists|insisted|quoted|assured|assures",
}

_THE = rf"(?:{TERMS['THE']})"
_WORDS = r"(?:[^,;:()?—–]|[,:](?=\d))"
_IRREGULAR = (
    "sent|paid|got|made|built|sold|held|lost|won|left|gave|took|went|came|chose|bought|brought|found|ran|met|kept"
    "|spent|wrote|began|rose|fell|grew|did"
)
_PAST = rf"(?:[a-z]{{2,}}[^\We]ed|agreed|{_IRREGULAR})\b"
_COMPLETED = (
    r"\b(?:was|were|has|have|had|ve)\b(?! to)"
    rf"|(?:^|(?<=\w )(?<!\bbe )(?<!\bis )(?<!\bare )(?<!\bthe )(?<!\ba )){_PAST}"
)

SHAPES = {
    # Joins two clauses that each have a verb.
    "JOINT": r"[;—–]|\s-\s|:\s|\b(?:but|so|because|since)\b"
    r"|(?:,|\band\b)\s*+(?=(?:it|its|we|i|they|he|she|you)\b"
    rf"|(?:[^\s,]+\s+){{1,4}}?(?:is|are|was|were|will|has|have|stays|remains|should)\b"
    rf"|(?!has |have )(?:[^\s,]+\s+){{1,3}}?{_PAST}"
    rf"|{_THE} (?:\w+ ){{1,2}}[a-z]+s (?!or\b|and\b))"
    rf"|\band (?=(?:now|then|instead|{_PAST}) \w|[a-z]{{3,}}s (?:for|at|on|in|to|the|\W?\d))",
    # Before the value, sets the scene for the main clause.
    "BACKGROUND": r"\b(?:although|though|despite|in spite of|while|whereas|because|since|having|following|contrary to"
    r"|thanks|thank you|sorry|apologies|regardless|for (?:anyone|those)|no matter|instead of|than"
    rf"|as (?=\w+ (?:\w+ )?{_PAST}))\b{_WORDS}++(?=,)"
    rf"|(?<=\bafter )(?:\w+ing|much|some|months|weeks|a|all){_WORDS}++(?=,)"
    rf"|, (?:who|whose|which|where) {_WORDS}++(?=, (?:are|were|will|[a-z]+s|{_PAST}) )"
    rf"|\bwho {_WORDS}+?(?= (?:is|are|was|were|has|will) )"
    # A past hope or plan, and then how it turned out.
    rf"|\b(?:was|were|had|thought|{_PAST}){_WORDS}*?(?=,? but\b)"
    # "The proposed merger was approved" is about what happened to the thing.
    rf"|^{_THE} \w+(?: (?!(?:is|was|has|that|it|they|says?|\w+ly)\b)\w+)??"
    rf"(?: (?:you|we|they) {_PAST}(?: for)?)?(?= (?:was|were|has been|have been) {_PAST})",
    # Picks out the subject, so that its negation is not the sentence's.
    "DESCRIPTION": rf"\b{_THE} (?:\w+ ){{1,2}}(?:that|which|we|you|they|i|with) {_WORDS}+?"
    r"(?= (?:is|are|was|were|has|have) )",
    # After the value, gives a reason, a circumstance or an offer of help.
    "ADJUNCT": r"\b(?:because|despite|even though|so that|who|regardless|whether (?:you|they|or)|than)\b"
    rf"(?:(?!\b(?:if|unless|provided|assuming)\b){_WORDS})*"
    rf"|\b(?:under|over|above|below|within|ahead of|in line with) (?:{_THE} )?(?:estimate|forecast|expect)"
    r"|(?:\b(?:about|around|roughly) |~)\S+|\bonce (?:\w+ ){1,3}(?:had|was|were)\b"
    rf"|\bwhich (?:\S+ )?(?:includes?|covers?|means|leaves|gives|puts)\b{_WORDS}*"
    r"|\bif (?:you|u|anyone)(?:'re| are)? (?:needs? (?:it|them|me|one)|asks|wondering|interested|curious)\W*$"
    rf"|\b(?:let (?:me|us) know|lmk|shout|(?:call|ping|tell|contact|email|text) (?:me|us)|reach out) if{_WORDS}*",
    # Opens a later clause whose negation is about something else.
    "ASIDE": r"(?:[,(;—–]|\s-|\band)\s*(?:and\s+)?"
    r"(?=not\s+(?!yet|any|really|at all|quite|now|happen|going|possible|approved))"
    r"|(?:[,(;—–]|\s-|\bwith|\band)\s*(?=no\s+(?!longer|more\W*$)\w)"
    r"|[,;—–-]\s*(?:please\s+)?(?:do (?=not\b)|(?=don'?t\b))"
    r"|\b(?:so|because|since|as|and|which|who|after|when)\s+(?!it\b|that\b)(?:\S+\s+){0,4}"
    r"|[,;] (?:i|we|you|there)\S* (?=(?:\w+n't|\w+ not|not) (?!do|make|accept|agree|approv|go|have|get|pay|buy)"
    r"\w+ (?!it\b|that\b|this\b|to\b|yet\b)\w+ \w)",
    # All that may stand between a value and the "or" after it, and between an "or" and the value after it.
    "BEFORE_OR": r"(?: ?(?:%|euros?|dollars?|eur|usd|units?|days?|weeks?|kg))?(?:, [\w ]{1,20}){0,4}[\s,(]*",
    "AFTER_OR": r"\s+(?:(?:on|in|at|to|by|from|for|the|an?|even|rather|eur|usd)\s+){0,3}[$€£¥]?",
    "COMPLETED": _COMPLETED,
    "STATED": rf"{_COMPLETED}|\b(?:is|are|its|will)\b|(?<!let)'s\b",
    # What follows a cue that has a matter of its own.
    "OBJECT": r"(?: [\w$€£']+){2}",
    # A later clause that turns to something else.
    "NEW_SUBJECT": rf"(?:[,;]|and|so) (?:and |so )?{_THE} (?!date|figure|number|amount|price|source)\w+ "
    r"|; (?!(?:i|we|it|that|this|they|he|she|the|my|our|but|or)\b)\w+ $",
    # Speaks of how well the rest is known.
    "ON_TRUTH": r"\b(?:sure|certain|(?:un)?confirm|(?:un)?verif|(?:un)?official|wrong|mistak|memory|remember|recall"
    r"|heard?\b|told|guess\b|quote me|checked|know for|swear|promise|guarantee|tentative|final\b|chang"
    r"|that(?:'s| is) (?:what|my|just|only|from)|i (?:could|may|might) be|(?:may|might|must|could) have"
    r"|(?:a|only|just) rumou?r|i (?:think|believe|suspect|assume)|probably|maybe|apparently|reportedly)"
    r"|\b(?:right|say|iirc|afaik|idk|tbc|imo|(?<!than )i \w+|hopefully|supposedly|presumably|possibly|perhaps)\W*$",
}
