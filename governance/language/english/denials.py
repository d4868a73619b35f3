"""English cues that deny a value."""

REFUTATIONS = r"""
    untrue|incorrect|inaccurate|mistaken|erroneous|erroneously|mistakenly|wrongly|falsely|misprint|myth|unfounded|baseless|nonsense|jk
    deny|denies|denied|denying|refute|refutes|refuted|disputes|disputed|debunked|retract|retracted|disregard|kidding
    not|isn't|isnt|wasn't|aren't|ain't <ADV>(?:true|correct|right|accurate|valid|the case|happening|going to happen)
    is|was|are|were|that's|thats|it's <ADV>(?:wrong|false|bogus|outdated|obsolete|stale|impossible)
    is|was|are|were|that's|thats|it's (?:out of date|(?:off|out|dead)<STOP>)
    is|was|that's|it's <ADV>an? (?:typo|mistake|error|lie|no|no-go|non-?starter)
    no (?:way|chance)
    scratch|strike|ignore|forget (?:that|the|what|my|about|<AMOUNT>)
    never|didn't|didnt|not|nobody (?:said|say|saying|agreed|agree|promised|claim|claiming)
    ^nope|nah|wrong|false ~(?:<END>|\s*:)
    no ~(?:(?<=said\sno)|(?<=says\sno))<STOP>
    yeah right
    as if
"""

NEGATIONS = r"""
    not|no|never|neither|nor|none|nobody|nothing|nowhere|cannot|noone|hardly|unable|nope
    isn't|aren't|wasn't|weren't|don't|doesn't|didn't|won't|can't|couldn't|hasn't|haven't|hadn't|ain't|mustn't|shan't
    isnt|arent|wasnt|werent|dont|doesnt|didnt|wont|cant|couldnt|hasnt|havent|hadnt|aint
    fail|fails|failed|failing|refuse|refuses|declines|ceased|yet to
    refused|declined to
    ruled|rule|rules out
    off the table
    out of the question
    far from
    anything|anywhere|anyone but
    miss|missed|missing (?:<THE>|<AMOUNT>)
    stopped (?:short of )?\w+ing
    has|have <ADV>(?:left (?:<THE> )?(?:team|company|project)|quit|resigned|stepped down)
    we|they|i (?:have )?(?:dropped|ditched|passed on)
    backed|pulled|dropped out
    lost (?:the|its|their) (?:bid|contract|tender|deal|account)
    zero (?:chance|truth|evidence)
    decided|voted|ruled|advised|opted (?:against|out of)
"""

CANCELLATIONS = r"""
    cancelled|canceled|rejected|refused|declined|scrapped|withdrawn|revoked|vetoed (?!\s+(?:on|in|at)\b)
    abandoned|nixed|axed (?!\s+(?:on|in|at)\b)
    called|turned|voted|shot|knocked (?:\w+ ){0,2}(?:off|down|back)
    fell through
"""

REPLACEMENTS = r"""
    instead of <OLD>
    rather|other than <OLD>
    as opposed to <OLD>
    moved|migrated|switched|walked (?:off|away from) <OLD>
    used to <OLD>
    originally|previously|formerly ~[,:]? (?:was |set to |to )?<OLD>(?=.{0,80}\b(?:now|but|moved|changed)\b|\))
    up|down from <OLD>
    was ~(?<=\(was) <OLD>
    was <OLD>(?=[,;]?\s*(?:but |and )?(?:it's |it is |is )?now\b)
    moved|moves|move|moving|changed|changes|pushed|slipped|slips|shifted|switched ~<PATH>(?P<reach> <OLD>)
    postponed|rescheduled|delayed|raised|increased|rose|grew|cut|reduced|lowered|dropped ~<PATH>(?P<reach> <OLD>)
    fell|went|gone|updated|revised|corrected|bumped|extended|brought|decreased|reassigned ~<PATH>(?P<reach> <OLD>)
    without (?:being |having |ever )\w+
    replaces|replacing|supersedes|superseding <OLD>
"""
