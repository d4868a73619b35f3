"""The shapes of English sentences that speak of a neighbouring sentence."""

from governance.language.english.grammar import AFTERTHOUGHT

_TURN = r"\W*(?:(?:but|well|though|although|however|actually|sorry|oh|wait|no|hm+|at least|mind you|of course)\W+){0,3}"

SHAPES = {
    "AFTERTHOUGHT": rf"\W*(?:{AFTERTHOUGHT})\W*",
    "OTHERWISE": rf"{_TURN}(?:or\b(?! (?:you|just|feel|call|email|ping|let)\b)|i meant|correction:|make that \w*\s?\d"
    r"|(?:actually|wait|sorry),? no,|no,? wait|scratch that)",
    "POINTER": rf"{_TURN}(?:(?:that|this)(?:'s| is| was| (?:date|number|figure|amount|price)"
    rf"| (?:all )?(?:depends|assumes)"
    r"| turned| (?:could|may|might) (?:still )?(?:change|slip|move|be))|it (?:all )?depends|depend(?:s|ing)"
    r"|(?:but )?only (?:if|when|once)|as long as|so (?:\w+ ){1,2}(?:says?|said)|according to|per|source"
    r"|(?:maybe|perhaps|possibly) (?:even |on |the )?(?:\w+ )?\W?\d)\b",
    "PROVISO": rf"{_TURN}(?:unless|except|only (?:if|when)|as long as|provided)\b[^,]{{1,80}}",
    "EVERYTHING": r"\b(?:(?:all|none|any) of (?:this|that|these|it)|all th(?:is|at|ese)|the above)\b",
    "SUPPOSITION": r"\W*(?:(?:so|now|ok|just|let's|lets|let us)\W+){0,2}"
    r"(?:suppose|imagine|pretend|what if|hypothetical\w*|(?<=s )(?:say|assume)|here(?:'s| is) (?:an idea|a thought))\b",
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
