"""English cues that leave a value open: questions, guesses, conditions and proposals."""

QUESTIONS = r"""
    ?|¿|❓|❔|🤔
    ^is|isn't|isnt|are|aren't|arent|was|wasn't|wasnt|were|weren't|does|doesn't|doesnt|did|didn't|didnt|am <WHO>
    ^has|hasn't|haven't|will|won't|wont|would|wouldn't|can|can't|couldn't|shouldn't|shall|r <WHO>
    ^have|do|don't|dont (?:i|we|you|u|they|y'all)
    ^is|isn't|was|does|did|will|would (?:that|this)
    ^^is|isn't|isnt|are|aren't|does|doesn't|shall (?!<ADV>(?:<DONE>|not|on|in|at|an?|to|now|\w+ly)\b)\S+
    ^^is|are|was|were \w+ing (?:on|still|set|due|at|in|scheduled|done)
    ^^is|are|was|were|didn't|has|hasn't|wasn't|will|won't|can|would (?:<THE>|[a-z]+-?\d+|\d\S* (?:be|work|still))
    ^^was|were|has|have (?!<DONE>\b)\w+ (?:\w+ )?(?:been|really|actually|already|confirmed|approved|signed|moved|the)
    ^^did (?!not\b|an?\b|some\b|<THE>\b)\w+
    ^^did <THE> \w+ \w+
    ^^was|were|has (?!<ADV>(?:<DONE>|not|on|in|at|an?|to|now|the)\b)[a-z]+ (?:<THE>|<DONE>|an?|in|on|at)
    ^^do <THE> (?:\S+ ){1,4}?(?:still|arrive|ship|go|come|cost|have|need|get|include)
    ^^will|can <NOUN> (?:\w+ )?(?:be|still|really|arrive|ship|deliver|make|take)
    ^^will|can <NOUN> (?:lead|own|come|land|go|do|handle|cover|get|pay|sign|start|run|confirm)
    are|r|do|did|can|could|should|shall|would|will|have|were|aren't|didn't (?:we|u)
    can|could|would|will|do|did|are|have you
    is|does|did|will|was|has|isn't it (?:still|true|really|right|correct|ok|okay|the case)
    ^who|what|when|where|why|how|which|whose <AUX>(?:n'?t)?\b(?<![,(]\s)(?= (?:<WHO>)\b)
    ^^who|when|where|why|how <AUX>(?:n'?t)?
    ^^what|which (?:\w+ )?<AUX>(?:n'?t)? (?:<THE>|<WHO>)
    ^^who's|whos|what's|whats|when's|whens|where's|wheres|how's|why|who
    ^what (?:time|day|date)
    ^how (?:many|much|long|soon|come|sure|certain|likely|firm|solid|confident)
    ^any (?:idea|chance|news|word|update|updates|reason|clue|confirmation|thoughts|objections?|way|one)
    ^anyone|anybody
    anyone|anybody|someone|somebody (?:know|confirm|sure|verify|remember|recall)
    you|u (?:sure|(?:know|remember|recall) (?:if|when|who|where))
    wonder|wondering|wondered|curious|whether
    ask|asks|asked|asking (?<!you\sasked)(?:\w+ )?(?:if|about|when|why)
    please|pls|plz|kindly (?:confirm|verify|check|advise|clarify|double.check)
    ^confirm|verify|check|double-check (?:that|if|the|it|\w+ is)
    need|needs|needed|have|has|want|wanted|trying|yet|still to (?:confirm|verify|check|double.check|find out|know)
    let|lemme (?:me )?(?:check|confirm|verify|double.check)
    ^checking|double-checking|confirming (?:if|whether)
    to (?:double.)?check (?:that|if|we|it|the \w+ is)
    ^question|q|qq ~\s*[:,-]
    quick|open|dumb|stupid (?:question|q)
    question (?:is|remains|of)
    ^right|correct|yes|yeah|no|ok|okay|eh|huh|true|yea|ya ~(?<=.{8})\s*$
    right (?<!is\sright)(?<!'s\sright)(?<!the\sright)(?<!all\sright)<END>
    innit|amirite|y/n|thoughts|wdyt
    or ~<END>
    or (?:not|what|no|nah|something|so|thereabouts|did|is it|was it|am i)
    correct me
    am i
    ^^we|you|u|everyone (?:all )?(?:still (?:on|good|ok|okay|set) (?:for|with)|good (?:for|with)|ok with)
    remind me
    tell me (?:if|when|who|what)
    ^^wasn't|isn't|didn't|weren't (?!<DONE>\b)\w+ (?:<THE>|<DONE>|supposed)
"""

ALTERNATIVES = r"""
    or (?!(?:more|less|fewer|above|below|over|under|higher|lower|earlier|later|sooner|before|after|newer|else|<WHO>)\b)
"""

GUESSES = r"""
    maybe|mabye|mayb|mebbe|perhaps|possibly|probably|prob|probs|prolly|probly|presumably|likely|unlikely|conceivably
    potentially|supposedly|apparently|allegedly|reportedly|purportedly|seemingly|ostensibly|evidently|arguably
    hopefully|tentatively|tentative|provisionally|provisional|theoretically|hypothetically|hypothetical|plausibly
    afaik|afaict|afair|iirc|iiuc|imo|imho|idk|dunno|tbc|tbd|tba|methinks|ish|🤞|🤷|surely|doubtful|dubious|iffy
    might|mightn't|could|could've|might've
    may ~<NOTADAY>(?!\s*(?:[\d,.;:)/']|$|<AFTERMAY>\b))
    may (?:or may|be|have|not|well|i|we|need|arrive|slip|ship|take|get|go|come|land|move|change)
    think|thinks|thinking|thought|believe|believes|believed|reckon|reckons|suppose|supposed|suspect|suspects|suspected
    guess|guessing|guessed|guesses|guesstimate|guestimate|presume|presumed|presuming|imagine|assume|assumes|assumed
    assumption|hunch|speculate|speculation|speculating|speculative|conjecture|vague|vaguely|ballpark|doubt|doubts|doubted|skeptical
    hope|hopes|hoping|hoped|hopeful|optimistic|optimistically|sceptical|questionable|debatable
    seem|seems|seemed|rumor|rumour|rumors|rumours|rumored|rumoured|hearsay|grapevine|gossip|alleged|scuttlebutt
    unsure|uncertain|unclear|unconfirmed|unverified|undecided|unofficial|unofficially|preliminary|probable|possibility
    expect|expects|expected|expecting|expectation|anticipate|anticipates|anticipated|anticipating
    estimate|forecast|est ~(?:\s*[:.]| (?:is|of|that|it|<WHO>|<THE>|<AMOUNT>|to|for|at|puts|says)|<STOP>)
    estimates|estimated|estimating|forecasts|forecasted|projected|predict|predicts|predicted
    possible (?:that|it|we|the|they|<AMOUNT>)
    possible <STOP>
    appear|appears|appeared (?:to|that|it|the|we|they)
    it (?:would )?appears?
    look|looks|looked|looking|sound|sounds|sounded|feel|feels|felt (?:\w+ly |more )?(?:like|as if|as though|to be|to me)
    looking at <AMOUNT>
    i|we (?:feel|figure|gather|bet|suspect|fear|sense|recall|trust|take it|understand|understood)
    i|we ~(?:'d| would) (?:say|bet|put|wager|have said)
    i (?:want to|wanna) say
    my|our (?:\w+ )?(?:bet|gut|feeling|sense|impression|understanding|recollection|money|read|take|opinion|view|memory)
    gut (?:feel|feeling|says)
    heard|hear|hearing|overheard (?!\s+(?:back|from you|it,))(?<!the\shearing)(?<!to\shear)
    word (?:is|has it|on the street|around|going)
    they|people|some|folks (?:say|are saying)
    talk (?:of|is|that)
    is|are|it's|was said to
    i|we ~(?:'m|'re|'ve| am| are| was| were| have)? (?:been )?told
    as (?:far as|best|near as)
    a (?:feeling|suspicion)
    something|everything|signs|evidence|indications (?:tells|points?|pointing)
    all (?:i|we) know
    from (?:memory|what|the looks)
    to (?:the best of )?(?:my|our) (?:knowledge|recollection|mind)
    last (?:i|we) (?:heard|checked|knew|looked)
    if (?:i (?:remember|recall)|memory serves|i(?:'m| am) not (?:mistaken|wrong))
    unless (?:i(?:'m| am) (?:mistaken|wrong)|i(?:'ve| have) mis\w+)
    if i had to guess
    off the top
    under the impression
    chance|chances|odds (?:are|is|that|of|it|we|the|they)
    good|decent|fair|slim|some|a|outside|small (?:chance|shot)
    risk (?:that|of|it|we)
    at risk
    fingers crossed
    touch|knock (?:on )?wood
    with (?:any |some |a bit of |a little )?luck
    in (?:theory|principle|all likelihood|all probability)
    best|worst ~[\s-]case
    pretty|fairly|almost|quite|reasonably|mostly|somewhat|kinda|nearly|half (?:sure|certain|positive|confident)
    sure|certain|confident (?<=%\ssure)|(?<=%\scertain)|(?<=%\sconfident)
    not|isn't|isnt|aren't|wasn't|hasn't|haven't|never|nothing|nothing's|ain't (?:is |been )?<ADV><SURE>
    can't|cant|cannot|couldn't|won't|wouldn't|unable (?:to )?<ADV>(?:confirm|verify|promise|guarantee|say|swear|tell)
    can't|cant|cannot|don't|dont|not <ADV>(?:know|remember|recall|be sure|be certain|quote me|hold me)
    no (?:idea|clue|promises?|guarantees?|confirmation|certainty|telling)
    who|god|nobody knows
    hard|early|soon to (?:say|tell|know)
    to be (?:confirmed|determined|decided|verified|seen|finali[sz]ed|agreed)
    up in the air
    grain|pinch of salt
    give or take
    more or less
    something|smth (?:like|around|near|between|in the)
    somewhere|sometime|daresay|dare
    in the (?:region|neighbou?rhood|vicinity) of
    roughly|approximately|approx|circa
    around|about|round|abt (?=\s+<AMOUNT>)
    ~ \s?[$€£¥]?\d
    pencil|penciled|pencilled|penciling|pencilling
    must (?:have|be (?:around|about|over|under|nearly|<AMOUNT>|the|in|at))
    must've|gotta (?:be|been)
    bound|meant to
    leaning|lean (?:to|toward|towards)
    either ~.{1,60}?\bor
    placeholder|toss-up|tossup
    sources|insiders|reports|some (?:say|suggest|claim)
    tipped|poised|liable|touted|reputed|understood to
    call it <AMOUNT>
    rough|educated|wild (?:number|figure|idea|estimate|date)
    safe (?:bet|to assume)
    wouldn't|wouldnt be surprised
    at (?:a push|best|worst)
    shaping up
    on (?:course|pace) (?:to|for)
    trending|heading|tracking (?:to|toward|towards|for) <AMOUNT>
    somebody|someone (?:said|mentioned|told)
    has|have|got to be (?:<AMOUNT>|it)
    going (?:by|off) (?:<THE>|memory|what)
    judging (?:by|from)
"""

CONDITIONS = r"""
    if|iff|unless|assuming|supposing|barring|otherwise|lest
    ^provided|providing (?!\s+\d)
    provided|providing (?:that|<WHO>|(?:[a-z]+ ){1,3}(?:is|are|\w+s))
    depending|depends|depend|dependent|contingent|hinges|hinge|conditionally
    conditional|conditioned (?:on|upon|approval|offer)
    as|so long as
    subject to
    on (?:the )?(?:condition|proviso|assumption)
    in the event
    ^in case
    in (?:that|which) case
    ^once (?!\s+(?:again|more|a|per|every)\b)
    once (?:<WHO>|<THE>|\w+ed|\w+ (?:is|are|has|have|\w+s))
    as soon as
    only (?:when|after|once|with|by \w+ing|where|on)
    ^when|whenever|after|until (?:\S+ ){1,4}?(?:clears|approves|signs|confirms|agrees|pays|is (?:approved|signed|paid))
    when|after (?:\S+ ){1,3}?(?:clears|approves|signs|confirms|agrees|pays)
    upon|on (?:\w+ )?(?:approval|sign.?off|receipt of)
    pending (?!\s*(?:[,.;:)]|$|(?:since|as|and|on|in|at|for|until)\b))
    awaiting|await|awaits (?:\w+ )?(?:confirmation|approval|sign.?off)
    waiting (?:for|on) (?:\S+ ){0,3}?(?:confirm|confirmation|approval|approve|sign.?off)
    needs|requires (?:\w+ )?(?:approval|sign.?off|confirmation|confirming|checking)
    permitting|allowing ~<STOP>
    inshallah
    willing (?<!is\swilling)(?<!are\swilling)<STOP>
    all (?:being|going|goes) well
    ^when|after|with|without|given (?:\S+ ){1,5}?(?:we|it|they|i)(?:'ll| will| can| ships?| go| goes| slips)
    ^with|without|given (?:\S+ ){0,3}(?:approval|sign.?off|permit|funding|signature|consent|blessing|go-ahead)
    ^had (?:<WHO>|<THE> \w+ (?:\w+ )?(?:\w+ed|been|not)|\w+ (?:not|been|\w+ed))
    ^were (?:\S+ ){1,4}?(?:to|not)
    ^^where <THE> .{1,60},
    ^absent|failing
    would|wouldn't|wouldnt|would've|i'd|we'd|it'd|that'd|they'd|he'd|she'd|you'd
    ^^sign|pay|order|approve|confirm|get|give|send|hit|miss|buy|book|spend|bring|commit|renew|finish <ANDTHEN>
    ^^meet|reach|beat|pass|take|make|do|say|add|refer|cancel|return|join|keep|close|sell|show|go <ANDTHEN>
"""

PROPOSALS = r"""
    should|shouldn't|shouldnt|shud|should've|ought|let's|lets|ideally|preferably|alternatively
    propose|proposes|proposed|proposing|suggest|suggests|suggested|suggesting|nominate|urge|advocate
    recommend|recommends|recommended|recommending|consider|considering|contemplating|mulling|floated
    let us
    proposal|suggestion|recommendation|advice ~(?:(?: \w+){0,4}\s*:|\s+-)
    proposal|suggestion|recommendation|advice (?:(?:is|was|would|here|that)\b(?! <DONE>)|to (?:move|make|use|go))
    how|what (?:about|bout|abt)
    why (?:not|don't|dont)
    ^say (?:<WHO>|<THE>|<AMOUNT>)
    under (?:consideration|discussion|negotiation)
    discussing|debating|exploring|negotiating|toying|eyeing|floating|pitching
    plan|plans|planning|planned|intend|intends|intending|aim|aims|aiming|want|wants|wanted|try|trying|looking to
    plan (?<!\d\splan) (?:is|was|would)(?! <DONE>)
    goal|aim|target|idea|intention|intent|option|preference (?:is|was|would)
    planning|aiming|shooting|pushing|angling|vote|voting|asking|asked (?:for|on|to)
    targeting|targetting|wanna|prefer|prefers
    i|we|they|he|she|client|customer (?:want|wants|vote|move that|request|requests|requested)
    wish|wishes (?:<WHO>|<THE>|to)
    one|another|an (?:option|idea|possibility|alternative)
    ^idea|option|draft ~(?:\s\w)?\s*:
    we|i|you|they can (?!<ADV>(?:confirm|see|tell|report|assure|find|share|say|now|finally)\b)\w+
    ^^can (?:do|offer|ship|deliver|make)
    better (?:to|off|if)
    best to
    make|makes sense to
    worth \w+ing
    open|happy|willing to (?:\w+ing|move|go|do|offer|push|raise|take|pay)
    on the table
    ^please|pls|plz (?:move|change|make|set|push|raise|ship|send it|deliver|reschedule|increase|reduce)
    work|works|ok|okay|good|fine (?:for|with) (?:you|u|everyone)
    sound|sounds (?:good|ok|okay)<END>
    inclined|tempted|keen to
    i (?:say|move) (?:we|that)
    i|we ~(?:'m|'re| am| are) (?:all for|in favou?r)
    two cents
    nice|great|good|wise|smart (?:to have|if)
"""
