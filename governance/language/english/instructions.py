"""The shapes of English instructions."""

_VERBS = (
    "add|address|aim|allow|answer|apply|approve|archive|ask|assign|assume|attach|avoid|back up|book|call|cancel|charge"
    "|check|choose|cite|clarify|close|commit|confirm|consider|contact|copy|count|create|decide|delete|deploy|describe"
    "|document|double.check|drop|email|ensure|enter|escalate|estimate|expect|explain|file|fill|find|fix|flag|follow"
    "|forward|get|give|hold|ignore|include|inform|keep|label|leave|let (?!me)\\w+|limit|link|list|log|look (?!like)\\w+"
    "|make|mark|measure|mention|merge|name|notify|offer|open|order|pay|pick|ping|plan|post|prefer|prepare|put|quote"
    "|raise|read|record|refuse|reject|remind|remove|reply|report|request|require|restart|retry|return|review|round"
    "|run|save|say|schedule|send|set|share|ship|show|sign|skip|start|state|stop|store|tag|take|tell|test|think|track"
    "|treat|try|update|use|validate|verify|wait|warn|watch|write|be|do (?!you|we|i\\b|they)\\w+"
)
_OPENING = r"(?:^[\W\d]*|[,;:—–]\s*|\s-\s|\b(?:so|then|and) )(?:(?:just|first|also|only|then|so|and|now|\w+ly) ){0,2}"
# "Test data might be stale" and "Think it is cold" open with no order.
_NO_ORDER = (
    r"(?! (?:\w+ )?(?:is|are|was|were|has|might|may|could|seems?|looks?|appears?|says|said|wrote|from)\b|:|,)"
    r"(?!(?<=think) (?:it|we|the|they|so)\b)"
)
_AUX = r"(?:is|are|was|were|do|does|did|has|have|will|would|can|could|should|shall)(?:n'?t)?"

SHAPES = {
    # Ends a clause.
    "BREAK": r"[,;:()—–]|\s-\s|\b(?:but|so)\b",
    # Opens an order.
    "ORDER": rf"{_OPENING}(?:(?:{_VERBS})\b{_NO_ORDER}|(?:never|always|please|do not|don'?t(?! (?:know|think"
    rf"|quote)))\b)"
    r"|\b(?:must(?! have| be (?:\d|the|in|at))|should|shall|(?:ha(?:ve|s)|needs?) to|(?:we|you) (?:always|never))\b",
    # Opens a clause that says when or to what the instruction applies.
    "SUBORDINATE": r"\b(?:if|when|whenever|unless|until|once|where|wherever|while|whether|in case|before|after"
    r"|because|whoever|whatever|anything|anyone|any)\b|\w (?:that|which|who|what|as|since) ",
    # Gives leave, a tolerance or a duty when it stands in a rule.
    "RULE_WORD": r"may(?! (?:or may|well|have|need|want|i\b|we\b|be (?!\w+ed\b|sent|paid|made|kept|held|left)))"
    r"(?:(?<=you may)|(?<=we may)|(?= (?:only|not|never|also|be|use|approve|deploy|merge|sign|order|pay|access)\b))"
    r"|(?:about|around|round|roughly|approx\w*|circa|either|expect\w*|estimat\w+|forecast\w*|placeholder|meant)\b|~"
    r"|must be\b|(?:anyone|anybody) (?!know|sure|remember)|(?<=we )assume\b|(?<!not )(?<!is )(?<!'s )possible\b",
    # A doubt in any clause.
    "ALWAYS_DOUBT": r"[?¿❓❔🤔🤷🤞]|(?<=\bi )(?:think|guess|believe|suppose|hope)\W*$|unless i\b"
    r"|fingers crossed|(?:pretty|fairly) sure",
    # A doubt in a main clause, even next to an order.
    "DOUBT": r"(?:maybe|perhaps|probably|prob|probs|prolly|possibly|presumably|apparently|supposedly|allegedly"
    r"|reportedly|hopefully|afaik|afaict|iirc|imo|imho|idk|dunno|tbc|wdyt|thoughts|wonder|wondering|i|my|if)\b"
    r"|(?:(?<=\bi )|(?<=\bi'm )|(?<=\bi am )|(?<=\bi don't )|(?<=\bi do not )|(?<=\bmy )|(?<=just a ))\w"
    r"|(?<=\bwe )(?:think|believe|suspect|guess)|(?:not (?:\w+ )?sure|(?:could|might|may) be wrong)\b"
    rf"|(?<!\w ){_AUX} (?:i|we|you|u|they|there|anyone|(?<!do )it)\b|^(?:what|why|how|who|which) {_AUX}\b"
    rf"|^should\b|^may i\b"
    r"|(?:is|does|did|was|has|wo)n't (?:it|they|we)\W*$",
    # Names a source, even inside an order.
    "ATTRIBUTION": r"(?:according to|as per|per) (?!the|its|their|our|your)",
    # In the words that a note leaves out: anywhere, before it, and straight after it.
    "LIMIT": r"\b(?:avoid\w*|stop|quit|refrain|forbid\w*|prohibit\w*|ban|banned|disallowed|discouraged|illegal|unsafe"
    r"|dangerous|risky|mistake|(?:bad|terrible) (?:idea|practice)|off.limits|rarely|seldom|used to"
    r"|except|only|when|whenever|until|till|while|during|without|(?:before|after)(?! i forget| all))\b",
    "LIMIT_BEFORE": r"(?:\b(?:never|not|no)|n't)\s*$"
    r"|^\W*(?:on|in|for|at|with) (?!(?:the |your )?(?:record|future|short|general|any case|reference|info|a side))",
    "LIMIT_AFTER": r" (?:on|in|at|for|to|from|with|over|above|below|under|outside|that|who|which|where)\b"
    r"(?! (?:now|(?:the )?future|the record))",
}
