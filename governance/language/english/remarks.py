"""The shapes of English sentences that speak of a neighbouring sentence."""

# Words that may open a remark.
_TURN = r"\W*(?:(?:but|well|though|although|however|actually|sorry|oh|wait|no|hm+|at least|mind you|of course)\W+){0,3}"
_AFTERTHOUGHT = (
    r"(?:(?:or|but|well|though|at least|that's|that is|it's|just|only|hm+|a|my|so|still|i'm|im|i am)\W+){0,4}"
    r"(?:(?:i )?(?:think|guess|hope|believe|assume|suppose|reckon|heard)(?: so)?|maybe(?: not)?|probably|perhaps"
    r"|possibly|hopefully|apparently|allegedly"
    r"|supposedly|iirc|afaik|idk|tbc|unconfirmed|fingers crossed|(?:best )?guess"
    r"|not (?:\w+ |100% )?(?:sure|certain|confirmed|final)|(?:i )?(?:could|might|may) be wrong|don't quote me.{0,12}"
    r"|no promises|in theory|(?:right|correct|yes|no|true|is that (?:right|correct)|isn't it)(?=\?)"
    r"|(?:just )?kidding|jk|scratch that|not(?: really)?|(?:if|unless|assuming|provided|subject to)"
    r" (?!.*\b(?:let (?:me|us) know|lmk|please|shout|(?:call|ping|tell|contact|email) (?:me|us))\b)[^,]{1,60})"
    r"(?:\W+(?:though|tho|anyway|yet|at least|lol))?"
)

SHAPES = {
    # A whole sentence that takes back the one before it.
    "AFTERTHOUGHT": rf"\W*(?:{_AFTERTHOUGHT})\W*",
    # Opens a correction or an alternative.
    "OTHERWISE": rf"{_TURN}(?:or\b(?! (?:you|just|feel|call|email|ping|let)\b)|i meant|correction:|make that \w*\s?\d"
    r"|(?:actually|wait|sorry),? no,|no,? wait|scratch that)",
    # Opens a comment on the sentence before.
    "POINTER": rf"{_TURN}(?:(?:that|this)(?:'s| is| was| (?:date|number|figure|amount|price)"
    rf"| (?:all )?(?:depends|assumes)"
    r"| turned| (?:could|may|might) (?:still )?(?:change|slip|move|be))|it (?:all )?depends|depend(?:s|ing)"
    r"|(?:but )?only (?:if|when|once)|as long as|so (?:\w+ ){1,2}(?:says?|said)|according to|per|source"
    r"|(?:maybe|perhaps|possibly) (?:even |on |the )?(?:\w+ )?\W?\d)\b",
    # A whole sentence that limits the instruction before it.
    "PROVISO": rf"{_TURN}(?:unless|except|only (?:if|when)|as long as|provided)\b[^,]{{1,80}}",
    # Speaks of all that was said.
    "EVERYTHING": r"\b(?:(?:all|none|any) of (?:this|that|these|it)|all th(?:is|at|ese)|the above)\b",
    # Opens a supposition, which the next sentence goes on with.
    "SUPPOSITION": r"\W*(?:(?:so|now|ok|just|let's|lets|let us)\W+){0,2}"
    r"(?:suppose|imagine|pretend|what if|hypothetical\w*|(?<=s )(?:say|assume)|here(?:'s| is) (?:an idea|a thought))\b",
    # Opens what would follow from the sentence before.
    "CONSEQUENCE": r"\W*then\b",
    # Words that point, join, or speak of how well a thing is known.
    "EMPTY_WORD": r"\b(?:i|im|we|you|me|my|our|it|its|that|thats|this|there|here|the|an?|so|but|or|and|though|tho"
    r"|although|however|well|oh|hm+|um|wait|sorry|actually|anyway|just|only|still|yet|now|then|again|anymore|any more"
    r"|at|least|all|about|of|on|to|for|from|with|as|far|in|by|out|off|up|please|really|quite|very|too|entirely|totally"
    r"|completely|pretty|fairly|100|(?:am|is|are|was|were|do|does|did|has|have|had|could|would|wo|ca)(?:n'?t)?|be|been"
    r"|can|cannot|will|may|might|need|needs|not|no|nope|never|nothing|nobody|longer|date|number|figure|amount|price"
    r"|sure|unsure|(?:un)?certain|(?:un)?confirm\w*|verif\w+|check\w*|double|(?:un)?official\w*|final|firm|definite"
    r"|tentative\w*|provisional|guess\w*|hunch|gut|feeling|estimate|rough|wild|best|think\w*|aloud|loud|believe"
    r"|suppose|assum\w+|hope|hear|heard|told|rumou?r|hearsay|memory|remember|recall|know|knows|who|what|maybe|perhaps"
    r"|probably|possibly|likely|doubt|right|correct|true|wrong|mistaken|mistake|typo|ignore|scratch|forget|disregard"
    r"|kidding|joke|promises?|guarantees?|swear|quote|hold|idea|plan|proposal|suggestion|theory|change|slip"
    r"|subject)\b|'(?:s|m|d|ll|re|ve)\b",
}
