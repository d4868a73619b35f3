"""English words and set phrases that contain a cue and are none."""

LOOK_ALIKES = r"""
    no|not (?:later|earlier|sooner|more|less|fewer) than
    not (?:only|just|to mention|to worry|surprisingly|bad|a problem|an issue|a (?:day|cent|penny) (?:more|later|less))
    no (?:doubt|question|problems?|worries|changes?|issues?|delays?|surprises?|rush|further|extra|exceptions?|ifs)
    no (?:action|need|objections?|matter (?:what|if|whether|how)|additional|charge|cost)
    no ~\.?\s*#?\d+(?<=\d)(?<!no\s\d)|-\w+
    no ~\.\s*[a-z]*-?\d
    ^no ~\s*,(?= (?:it's|it is|the \w+ is)\b)
    order|invoice|part|po|serial|ticket|tracking|ref|room|gate|batch|item|account|contract no
    without|beyond (?:a |any )?doubt
    don't|dont|not|never (?:worry|forget|hesitate|panic|mind|be late|miss)
    hasn't|haven't|not|didn't|won't|nothing|never (?:has |have |been )?(?:changed?|moved?|slip(?:ped)?)<STOP>
    believe|like it or not
    whether or not
    ifs or buts
    even if
    if|should you (?:have (?:any )?(?:\w+ )?questions|need (?:anything|any|more|help)|(?:were|are) wondering)
    if (?:any )?questions
    in case (?:you|u|anyone) (?:missed|\w+ wondering|didn't|haven't|need|forgot)
    as (?!far|long|soon)(?:\w+ ){0,4}(?:expected|guessed|planned|proposed|suggested|predicted|anticipated|hoped)
    as (?:\w+ly )?(?:promised|mentioned|noted|stated|said|confirmed|advised|announced|reported|quoted|estimated)
    as (?:\w+ )?(?:recommended|forecast)
    as you (?:may|might) (?:know|recall|remember|have)
    as you know
    as soon as possible
    hope|hoping to (?:see|hear|meet)
    lets|let's go+<END>
    lets|let's|let (?:us )?(?:all |just )?be (?:\w+ )?(?:clear|honest|frank|precise|exact|accurate|explicit|real)
    lets|let's|let (?:us )?(?:face it|not forget|remember|recap|note|keep in mind|(?:get|set) (?:\w+ ){1,2}straight)
    hope|hoping (?:this|that|you|you're|all|all's|your|everyone) (?:helps|are|is|had|have|well|\w+ finds|finds|doing)
    i|we|i'd|we'd (?:just )?(?:would )?(?:like|want|wanted|wish) to (?:confirm|inform|let|announce|note|tell|thank)
    just wanted to
    please|pls (?:be advised|be informed|note)
    you (?:should|will) (?:know|note)
    in|of|since|until|till|early|late|mid|last|next|from|by|during|for|through|before|after|between ~[\s-]may
    is|are|was|were|been|has|have|had|be|being <ADV>(?:provided|providing)
    provided|providing (?:by|for|to|with|an?|us|me|in|below|above|services?|support)
    is|are|status|still|remains|as|to|now ~:? pending(?!\s+(?:\w+ )?(?:approval|confirmation|sign))
    at once
    ^think about
    was|were|had once
    can|could (?:finally|now) confirm
    talked|talk|spoke|email|mail|note|update|call|news|details|information|info|message|reminder|worry|sorry about
    would-be|what-if|not-for-profit|if-then
    i|we|i've|we've|i'm|we're ~(?: (?:have|had|am|are|can|hereby|just|already|also|\w+ly))* (?:<SAYS>|say(?! we))
    is|are|was|were|been|be|now|it's|that's|all|got <ADV>(?:confirmed|announced|noted|stated|quoted|promised)
    that|having|needless|safe|happy|glad|sorry|pleased (?:being |to )?(?:said|say)
    ^confirmed|noted
    the|a|our|final (?:confirmed|stated|quoted|reported|promised|announced)
    approved|accepted|signed|adopted (?:<THE> )?(?:\w+ )?(?:proposal|estimate|recommendation)
    thanks|thx|you for asking
    to answer your question
    not (?:included|including|counting|incl)
    the|all|our pending
    meeting|question|thread|ticket|chat|report|article|doc about
    either way
    no|zero (?:damage|defects?|errors?|complaints?|incidents?|downtime|fees?|surcharge|discount)
    the|all|these|those (?:rejected|cancelled|canceled|withdrawn|abandoned|missed|missing|failed|failing)
    couldn't|can't (?:be (?:happier|prouder|more)|wait|believe)
    if (?:statements?|clause|block)
"""
