"""English cues, in the notation of `cues`."""

from governance.language.dates import MONTH
from governance.language.kinds import Kind

FILLER = (
    "so|and|but|or|ok|okay|hey|hi|also|well|um+|hm+|uh|oh|btw|wait|then|now|just|sorry|team|guys|folks|all|yo|qq|pls"
    "|please|quick q|quick one|anyway|lol|yeah|only"
)
NAME_LIKE = frozenset(
    ("May", "Hope", "Will", "Chance", "Wish", "Never", "No", "Not", "Say", "Pending", "Draft", "Target", "Per", "Can")
)

TERMS = {
    "END": r"(?=[\W_]{0,12}$)",
    "STOP": r"(?=\s*(?:[,;:.!)—–(]|-\s|$))",
    "WHO": r"i|we|you|u|ya|he|she|it|they|there|anyone|anybody|someone|somebody|everyone|y'all",
    "THE": r"the|this|that|these|those|our|your|ur|their|his|her|my|its",
    "AUX": r"is|are|was|were|do|does|did|has|have|had|will|would|can|could|should|shall",
    "BE": r"is|are|was|were|be|been|being",
    "SLOW": r"(?:\w+ly |just |still |also |already |all |really |even |ever |yet |now |quite |too )*",
    "AMOUNT": rf"[$€£¥]?\d|(?:usd|eur|rmb|cny|gbp)\s*\d|{MONTH}\b|the \d|(?:mon|tues|wednes|thurs|fri)day"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|\w+ty)\b",
    "DONE": r"\w+(?:ed|ing)|sent|paid|set|due|been|got|made|built|done|sold|held|born|lost|won|left|gone|shown",
    "OLD": r"(?:(?!\b(?:but|now|to|it|is|and|we)\b)(?:[^,;()—–]|,(?=\s?\d))){1,50}",
    "AFTERMAY": r"the|and|or|to|through|until|at|in|of|is|was|for|with|this|last|next",
    "NOTADAY": r"(?<!^may)(?<!\s\d\smay)(?<!\s\d\d\smay)(?<!^\d\smay)(?<!^\d\d\smay)(?<!\dth\smay)",
    "NOUN": r"(?!(?:be|do|have|get|go|not|also|now|still|then|just|\w+ly)\b)\w+",
    "PATH": r"(?: \S+){0,5}? from",
    "SURE": r"sure|certain|positive|confident|convinced|clear|confirmed|verified|final|finali[sz]ed|official|firm"
    r"|definite|decided|settled|locked|guaranteed|100|set in stone|a given|agreed|known",
    "SAYS": r"says|said|saying|tells|told|telling|writes|wrote|states|stated|reports|reported|mentions|mentioned"
    r"|confirms|confirmed|advises|advised|informs|informed|announces|announced|indicates|indicated|replied|responded"
    r"|emailed|texted|messaged|notified|noted|explained|promised|promises|insists|insisted|quoted|assured|assures",
}

_QUESTIONS = r"""
    ?|¿|❓|❔|🤔
    ^is|isn't|isnt|are|aren't|arent|was|wasn't|wasnt|were|weren't|does|doesn't|doesnt|did|didn't|didnt|am <WHO>
    ^has|hasn't|haven't|will|won't|wont|would|wouldn't|can|can't|couldn't|shouldn't|shall|r <WHO>
    ^have|do|don't|dont (?:i|we|you|u|they|y'all)
    ^is|isn't|was|does|did|will|would (?:that|this)
    ^^is|isn't|isnt|are|aren't|does|doesn't|shall (?!<SLOW>(?:<DONE>|not|on|in|at|an?|to|now|\w+ly)\b)\S+
    ^^is|are|was|were \w+ing (?:on|still|set|due|at|in|scheduled|done)
    ^^is|are|was|were|didn't|has|hasn't|wasn't|will|won't|can|would (?:<THE>|[a-z]+-?\d+|\d\S* (?:be|work|still))
    ^^was|were|has|have (?!<DONE>\b)\w+ (?:\w+ )?(?:been|really|actually|already|confirmed|approved|signed|moved|the)
    ^^did (?!not\b|an?\b|some\b|<THE>\b)\w+
    ^^did <THE> \w+ \w+
    ^^was|were|has (?!<SLOW>(?:<DONE>|not|on|in|at|an?|to|now|the)\b)[a-z]+ (?:<THE>|<DONE>|an?|in|on|at)
    ^^do <THE> \w+ (?:still|arrive|ship|go|come|cost|have|need)
    ^^will|can <NOUN> (?:\w+ )?(?:be|still|really|arrive|ship|deliver|make|take)
    ^^will|can <NOUN> (?:lead|own|come|land|go|do|handle|cover|get|pay|sign|start|run|confirm)
    are|r|do|did|can|could|should|shall|would|will|have|were|aren't|didn't (?:we|u)
    can|could|would|will|do|did|are|have you
    is|does|did|will|was|has|isn't it (?:still|true|really|right|correct|ok|okay|the case)
    ^who|what|when|where|why|how|which|whose <AUX>(?:n'?t)?\b(?<![,(]\s)(?= (?:<WHO>)\b)
    ^^who|when|where|why|how <AUX>(?:n'?t)?
    ^^what|which (?:\w+ )?<AUX>(?:n'?t)? (?:<THE>|<WHO>)
    ^^who's|whos|what's|whats|when's|whens|where's|wheres|how's|why|who
    how (?:come|sure|certain|likely|firm|solid|confident)
    ^how (?:many|much|long|soon)
    ^any (?:idea|chance|news|word|update|updates|reason|clue|confirmation|thoughts|objections?|way|one)
    ^anyone|anybody
    anyone|anybody|someone|somebody|you|u (?:know|confirm|sure|verify|remember|recall)
    wonder|wondering|wondered|curious|whether
    ask|asks|asked|asking (?:\w+ )?(?:if|about|when|why)
    please|pls|plz|kindly (?:confirm|verify|check|advise|clarify|double.check)
    ^confirm|verify|check|double-check (?:that|if|the|it|\w+ is)
    need|needs|needed|have|has|want|trying|yet|still to (?:confirm|verify|check|double.check|find out|know)
    let|lemme (?:me )?(?:check|confirm|verify|double.check)
    ^checking|confirming (?:if|whether)
    ^question|q|qq ~\s*[:,-]
    quick|open|dumb|stupid (?:question|q)
    question (?:is|remains|of)
    ^right|correct|yes|yeah|no|ok|okay|eh|huh|true|yea|ya ~(?<=.{8})\s*$
    right (?<!is\sright)(?<!'s\sright)(?<!the\sright)(?<!all\sright)<END>
    innit|amirite|y/n|thoughts|wdyt
    or (?:not|what|no|nah|something|so|thereabouts|did|is it|was it|am i)
    yes or no
    correct me
    am i
    ^^we|you|u|everyone (?:all )?(?:still (?:on|good|ok|okay|set) (?:for|with)|good (?:for|with)|ok with)
    remind me
    tell me (?:if|when|who|what)
    ^is|are (?!<SLOW>(?:<DONE>|now|also|still|not|in|on|at|one|of|among)\b)\w+ (?:still|really|the|our)
    ^^wasn't|isn't|didn't|weren't (?!<DONE>\b)\w+ (?:<THE>|<DONE>|supposed)
    chance (?:you|u)
"""

_GUESSES = r"""
    maybe|mabye|mayb|mebbe|perhaps|possibly|probably|prob|probs|prolly|probly|presumably|likely|unlikely|conceivably
    potentially|supposedly|apparently|allegedly|reportedly|purportedly|seemingly|ostensibly|evidently|arguably
    hopefully|tentatively|tentative|provisionally|provisional|theoretically|hypothetically|hypothetical|plausibly
    afaik|afaict|afair|iirc|iiuc|imo|imho|idk|dunno|tbc|tbd|tba|methinks|ish|🤞|🤷|surely|doubtful|dubious|iffy
    might|mightn't|could|could've|might've
    may ~<NOTADAY>(?!\s*(?:[\d,.;:)/']|$|<AFTERMAY>\b))
    may (?:or may|be|have|not|well|i|we|need|arrive|slip|ship|take|get|go|come|land|move|change)
    think|thinks|thinking|thought|believe|believes|believed|reckon|reckons|suppose|supposed|suspect|suspects|suspected
    guess|guessing|guessed|guesses|guesstimate|guestimate|presume|presumed|presuming|imagine|assume|assumes|assumed
    assumption|hunch|speculate|speculation|speculating|speculative|conjecture|ballpark|doubt|doubts|doubted|skeptical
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
    look|looks|looked|looking|sound|sounds|sounded|feel|feels|felt (?:like|as if|as though|to be|to me)
    looking at <AMOUNT>
    i|we (?:feel|figure|gather|bet|suspect|fear|sense|recall|trust|take it|understand|understood)
    i|we ~(?:'d| would) (?:say|bet|put|wager|have said)
    i (?:want to|wanna) say
    id say
    my|our (?:\w+ )?(?:bet|gut|feeling|sense|impression|understanding|recollection|money|read|take|opinion|view|memory)
    gut (?:feel|feeling|says)
    heard|hear|hearing|overheard (?!\s+(?:back|from you|it,))(?<!the\shearing)(?<!to\shear)
    word (?:is|has it|on the street|around|going)
    they|people|some|folks (?:say|are saying)
    talk (?:of|is|that)
    is|are|it's|was said to
    i|we ~(?:'m|'re|'ve| am| are| was| were| have)? (?:been )?told
    as far as
    from (?:memory|what|the looks)
    to (?:the best of )?(?:my|our) (?:knowledge|recollection|mind)
    last (?:i|we) (?:heard|checked|knew|looked)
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
    on paper
    best|worst ~[\s-]case
    pretty|fairly|almost|quite|reasonably|mostly|somewhat|kinda|nearly|half (?:sure|certain|positive|confident)
    sure|certain|confident (?<=%\ssure)|(?<=%\scertain)|(?<=%\sconfident)
    not|isn't|isnt|aren't|wasn't|hasn't|haven't|never|nothing|nothing's|ain't (?:is |been )?<SLOW><SURE>
    can't|cant|cannot|couldn't|won't|wouldn't|unable (?:to )?<SLOW>(?:confirm|verify|promise|guarantee|say|swear|tell)
    can't|cant|cannot|don't|dont|not <SLOW>(?:know|remember|recall|be sure|be certain|quote me|hold me)
    no (?:idea|clue|promises?|guarantees?|confirmation|certainty|telling)
    who|god|nobody knows
    hard|early|soon to (?:say|tell|know)
    to be (?:confirmed|determined|decided|verified|seen|finali[sz]ed|agreed)
    up in the air
    grain|pinch of salt
    give or take
    more or less
    something|somewhere|sometime|smth (?:like|around|near|between|in the)
    in the (?:region|neighbou?rhood|vicinity) of
    roughly|approximately|approx|circa
    around|about|round|abt (?=\s+<AMOUNT>)
    ~ \s?[$€£¥]?\d
    pencil|penciled|pencilled|penciling|pencilling
    must (?:have|be (?:around|about|<AMOUNT>|the|in|at))
    must've|gotta (?:be|been)
    bound|meant to
    leaning|lean (?:to|toward|towards)
    either ~.{1,60}?\bor
    placeholder|toss-up|tossup
    kind|sort of (?:sure|certain)
    sources|insiders|reports|some (?:say|suggest|claim)
    signs|everything|evidence (?:points?|pointing) to
    tipped|poised|liable|touted|reputed|understood to
    call it <AMOUNT>
    i|we (?:could|may|might) be (?:wrong|off)
    rough|educated|wild (?:number|figure|idea|estimate|date)
    safe (?:bet|to assume)
    wouldn't|wouldnt be surprised
    if memory
    in the ballpark
    at (?:a push|best|worst)
    shaping up
    trending|heading|tracking (?:to|toward|towards|for) <AMOUNT>
    not (?:yet )?(?:sold|betting|holding my breath)
    somebody|someone (?:said|mentioned|told)
    kish
    something tells
    smell|smells|reads like
    point|points|pointing (?<!data\spoints)(?<!\d\spoints)(?:to|toward|towards|at)(?!\s+(?:note|remember))
    front ~[\s-]?runner
    frontrunner
    has|have|got to be (?:<AMOUNT>|it)
    much (?:has|have) to
    going (?:by|off) (?:<THE>|memory|what)
    judging (?:by|from)
    times out of (?:10|ten)
    fifty ~[\s-]fifty
    coin (?:flip|toss)
"""

_CONDITIONS = r"""
    if|iff|unless|assuming|supposing|barring|otherwise|lest
    ^provided|providing (?!\s+\d)
    provided|providing (?:that|<WHO>|(?:[a-z]+ ){1,3}(?:is|are|\w+s))
    depending|depends|depend|dependent|contingent|hinges|hinge|conditionally
    conditional|conditioned (?:on|upon|approval|offer)
    as|so long as
    subject to
    on (?:the )?(?:condition|proviso|assumption)
    in (?:the )?(?:case|event)
    in (?:that|which) case
    ^once (?!\s+(?:again|more|a|per|every)\b)
    once (?:<WHO>|<THE>|\w+ed|\w+ (?:is|are|has|have|\w+s))
    as soon as
    only (?:when|after|once|with)
    ^when|whenever|after|until (?:\S+ ){1,4}?(?:clears|approves|signs|confirms|agrees|pays|is (?:approved|signed|paid))
    when|after (?:\S+ ){1,3}?(?:clears|approves|signs|confirms|agrees|pays)
    upon|on (?:\w+ )?(?:approval|sign.?off|receipt of)
    pending (?!\s*(?:[,.;:)]|$|(?:since|as|and|on|in|at|for|until)\b))
    awaiting|await|awaits (?:\w+ )?(?:confirmation|approval|sign.?off)
    waiting (?:for|on) (?:\S+ ){0,3}?(?:confirm|confirmation|approval|approve|sign.?off)
    needs|requires (?:\w+ )?(?:approval|sign.?off|confirmation|confirming|checking)
    permitting|god-willing|inshallah
    willing (?<!is\swilling)(?<!are\swilling)<STOP>
    all (?:being|going|goes) well
    ^when|after|with|without|given (?:\S+ ){1,5}?(?:we|it|they|i)(?:'ll| will| can| ships?| go| goes| slips)
    ^with|without|given (?:\w+ ){0,2}(?:approval|sign.?off|permit|funding|signature|consent)
    ^had (?:<WHO>|<THE> \w+ (?:\w+ )?(?:\w+ed|been|not)|\w+ (?:not|been|\w+ed))
    ^were (?:\S+ ){1,4}?(?:to|not)
    ^absent|failing
    but for
    would|wouldn't|wouldnt|would've|i'd|we'd|it'd|that'd|they'd|he'd|she'd|you'd
    ^^sign|pay|order|approve|confirm|get|give|send ~\s.{1,50}?\band (?:<WHO>|the \w+)(?:'ll| will| can| ships?)
    scenario
"""

_PROPOSALS = r"""
    should|shouldn't|shouldnt|shud|should've|ought|let's|lets|ideally|preferably|alternatively
    propose|proposes|proposed|proposing|suggest|suggests|suggested|suggesting|nominate
    recommend|recommends|recommended|recommending|consider|considering|contemplating|mulling|floated
    let us
    proposal|suggestion|recommendation ~(?:\s*[:,-]| (?:is|was|would|here|that)\b(?! <DONE>)| to (?:move|make|use|go))
    how|what (?:about|bout|abt)
    why (?:not|don't|dont)
    ^say (?:<WHO>|<THE>|<AMOUNT>)
    ^pretend|picture
    under (?:consideration|discussion|negotiation)
    discussing|debating|exploring|negotiating|weighing|toying|eyeing|floating
    plan|plans|planning|planned|intend|intends|intending|aim|aims|aiming|want|wants|wanted|try|trying|looking to
    plan (?<!\d\splan) (?:is|was|would)(?! <DONE>)
    goal|aim|target|idea|intention|intent|option|preference (?:is|was|would)
    planning|aiming|shooting|pushing|angling|vote|voting|asking|asked (?:for|on)
    targeting|targetting|wanna|prefer|prefers
    i|we|they|he|she|client|customer (?:want|wants|vote|move that|request|requests|requested)
    my vote
    wish|wishes (?:<WHO>|<THE>|to)
    one|another|an (?:option|idea|possibility|alternative)
    ^idea|option|draft ~(?:\s\w)?\s*:
    we|i|you|they can (?!<SLOW>(?:confirm|see|tell|report|assure|find|share|say|now|finally)\b)\w+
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
    i'm|im (?:all )?(?:for|in favou?r of) \w+ing
    nice|great|good|wise|smart (?:to have|if)
    why wait
    feel free to (?:move|use|book|pick)
    ^^time to
"""

_REFUTATIONS = r"""
    untrue|incorrect|inaccurate|mistaken|erroneous|erroneously|mistakenly|wrongly|falsely|misprint|myth|nonsense|jk
    deny|denies|denied|denying|refute|refutes|refuted|disputes|disputed|debunked|retract|retracted|disregard|kidding
    not|isn't|isnt|wasn't|aren't|ain't <SLOW>(?:true|correct|right|accurate|valid|the case|happening|going to happen)
    is|was|are|were|that's|thats|it's <SLOW>(?:wrong|false|bogus|outdated|obsolete|stale|impossible)
    is|was|are|were|that's|thats|it's (?:out of date|(?:off|out|dead)<STOP>)
    is|was|that's|it's <SLOW>an? (?:typo|mistake|error|lie|no|no-go|non-?starter)
    no (?:way|chance)
    scratch|strike|ignore|forget (?:that|the|what|my|about|<AMOUNT>)
    never|didn't|didnt|not|nobody (?:said|say|saying|agreed|agree|promised|claim|claiming)
    ^nope|nah|wrong|false ~(?:<END>|\s*:)
    yeah right
    as if
"""

_NEGATIONS = r"""
    not|no|never|neither|nor|none|nobody|nothing|nowhere|cannot|noone|hardly|unable|nope
    isn't|aren't|wasn't|weren't|don't|doesn't|didn't|won't|can't|couldn't|hasn't|haven't|hadn't|ain't|mustn't|shan't
    isnt|arent|wasnt|werent|dont|doesnt|didnt|wont|cant|couldnt|hasnt|havent|hadnt|aint
    fail|fails|failed|failing|refuse|refuses|refused|declined|declines|ceased|yet to
    cancelled|canceled|rejected|scrapped|withdrawn|revoked|vetoed|abandoned|nixed|axed (?!\s+(?:on|in|at)\b)
    ruled|rule|rules out
    called|turned (?:off|down)
    off the table
    out of the question
    fell through
    far from
    anything|anywhere|anyone but
    miss|missed|missing (?:<THE>|<AMOUNT>)
    stopped (?:\w+ing)
    has|have <SLOW>(?:left (?:<THE> )?(?:team|company|project)|quit|resigned|stepped down)
    we|they|i (?:have )?(?:dropped|ditched|passed on|backed out of|pulled out of)
    zero (?:chance|truth|evidence)
    decided|voted|ruled|advised|opted (?:against|out of)
    moved|migrated|switched|walked (?:off|away from)
"""

_REPLACEMENTS = r"""
    instead of <OLD>
    rather|other than <OLD>
    as opposed to <OLD>
    used to <OLD>
    originally|previously|formerly ~[,:]? (?:was |set to |to )?<OLD>(?=.{0,80}\b(?:now|but|moved|changed)\b|\))
    up|down from <OLD>
    was ~(?<=\(was) <OLD>
    was <OLD>(?=[,;]?\s*(?:but |and )?(?:it's |it is |is )?now\b)
    moved|moves|move|moving|changed|changes|pushed|slipped|slips|shifted|switched ~<PATH>(?P<reach> <OLD>)
    postponed|rescheduled|delayed|raised|increased|rose|grew|cut|reduced|lowered|dropped ~<PATH>(?P<reach> <OLD>)
    fell|went|gone|updated|revised|corrected|bumped|extended|brought|decreased|reassigned ~<PATH>(?P<reach> <OLD>)
    replaces|replacing|supersedes|superseding <OLD>
"""

_RELAYS = r"""
    according to
    per (?:<THE>|\w+'s)
    as per
    ^per|via|source ~:?\s
    says|said|tells|told|wrote|writes|claims|claimed|insists|insisted|replied|assured|assures|promised|promises
    saying|telling|say (?<=\w\ssay)|(?<=\w\ssaying)|(?<=\w\stelling)
    states|reports|mentions|advises|informs|announces|indicates|notes|shows (?:that|<WHO>|<THE>|us|me|<AMOUNT>)
    stated|reported|mentioned|advised|informed|announced|indicated|noted|explained|quoted (?!\s+(?:to|on|in|at|as)\b)
    confirms|confirmed (?!\s*(?:[,.;!]|$|(?:for|on|at|as|by|with|in|and|to)\b))
    emailed|texted|messaged|notified|called|rang|phoned|responded (?:(?:us|me) )?(?:that|to say|to confirm|saying)
    let|lets (?:us|me) know that
    word|update|message|note|email|mail|news from
    fwd|fw ~\s*:
    forwarding|quoting|relaying|citing
    passing (?:this )?(?:on|along)
    on behalf of
    in (?:his|her|their|\w+'s) words
"""

_LOOK_ALIKES = r"""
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
    last but not least
    believe|like it or not
    whether or not
    regardless|irrespective (?:of )?(?:whether|if)
    even if
    let (?:me|us) know (?:if|should|whether) (?:you|u|there|anything|any|that)
    lmk|shout|holler|call|ping|reach|contact|ask (?:me |us |out )?if (?:you|u|there|anything|any|needed)
    if|should you (?:have (?:any )?(?:\w+ )?questions|need (?:anything|any|more|help)|(?:were|are) wondering)
    if (?:any )?questions
    in case (?:you|u|anyone) (?:missed|\w+ wondering|didn't|haven't|need|forgot)
    just in case
    as (?:\w+ly |you |we |i )?(?:expected|planned|proposed|suggested|predicted|anticipated|hoped|recommended|forecast)
    as (?:\w+ly )?(?:promised|mentioned|noted|stated|said|confirmed|advised|announced|reported|quoted|estimated)
    than (?:\w+ )?(?:expected|planned|thought|anticipated|estimated|hoped|forecast)
    as you (?:may|might) (?:know|recall|remember|have)
    as you know
    as soon as possible
    hope|hoping (?:this|that|you|you're|all|all's|your|everyone) (?:helps|are|is|had|have|well|\w+ finds|finds|doing)
    i|we|i'd|we'd (?:just )?(?:would )?(?:like|want|wanted|wish) to (?:confirm|inform|let|announce|note|tell|thank)
    just wanted to
    please|pls (?:be advised|be informed|note)
    you (?:should|will) (?:know|note)
    in|of|since|until|till|early|late|mid|last|next|from|by|during|for|through|before|after|between ~[\s-]may
    is|are|was|were|been|has|have|had|be|being <SLOW>(?:provided|providing)
    provided|providing (?:by|for|to|with|an?|us|me|in|below|above|services?|support)
    is|are|status|still|remains|as|to|now ~:? pending(?!\s+(?:\w+ )?(?:approval|confirmation|sign))
    at once
    was|were|had once
    can|could (?:finally|now) confirm
    talked|talk|spoke|email|mail|note|update|call|news|details|information|info|message|reminder|worry|sorry about
    think tank
    would-be|what-if|not-for-profit|if-then
    i|we|i've|we've|i'm|we're ~(?: (?:have|had|am|are|can|hereby|just|already|also|\w+ly))* (?:<SAYS>|say(?! we))
    is|are|was|were|been|be|now|it's|that's|all|got <SLOW>(?:confirmed|announced|noted|stated|quoted|promised)
    that|having|needless|safe|happy|glad|sorry|pleased (?:being |to )?(?:said|say)
    ^confirmed|noted
    the|a|our|final (?:confirmed|stated|quoted|reported|promised|announced)
    approved|accepted|signed|adopted (?:<THE> )?(?:\w+ )?(?:proposal|estimate|recommendation)
    thanks|thx|you for asking
    to answer your question
    lets|let's go+<END>
    could (?:finally|at last)
    not (?:included|including|counting|incl)
    the|all|our pending
    meeting|question|thread|ticket|chat|report|article|doc about
    either way
    no|zero (?:damage|defects?|errors?|complaints?|incidents?|downtime|fees?|surcharge|discount)
    the|all|these|those (?:rejected|cancelled|canceled|withdrawn|abandoned|missed|missing|failed|failing)
    couldn't|can't (?:be (?:happier|prouder|more)|wait)
    if (?:statements?|clause|block)
    not (?:one|a single one)<STOP>
"""

CUES = {
    Kind.QUESTION: _QUESTIONS,
    Kind.GUESS: _GUESSES,
    Kind.CONDITION: _CONDITIONS,
    Kind.PROPOSAL: _PROPOSALS,
    Kind.REFUTATION: _REFUTATIONS,
    Kind.NEGATION: _NEGATIONS,
    Kind.REPLACEMENT: _REPLACEMENTS,
    Kind.RELAY: _RELAYS,
    Kind.LOOK_ALIKE: _LOOK_ALIKES,
}

# A sentence of its own that takes back the one before it.
AFTERTHOUGHT = (
    r"(?:(?:or|but|well|though|at least|that's|that is|it's|just|only|hm+|a|my|so|still|i'm|im|i am)\W+){0,4}"
    r"(?:(?:i )?(?:think|guess|hope|believe|assume|suppose|reckon|heard)(?: so)?|maybe(?: not)?|probably|perhaps"
    r"|possibly|hopefully|apparently|allegedly"
    r"|supposedly|iirc|afaik|idk|tbc|unconfirmed|fingers crossed|(?:best )?guess"
    r"|not (?:\w+ |100% )?(?:sure|certain|confirmed|final)|(?:i )?(?:could|might|may) be wrong|don't quote me.{0,12}"
    r"|no promises|in theory|(?:right|correct|yes|no|true|is that (?:right|correct)|isn't it)(?=\?)"
    r"|(?:just )?kidding|jk|scratch that|not(?: really)?|(?:if|unless|assuming|provided|subject to) [^,]{1,60})"
    r"(?:\W+(?:though|tho|anyway|yet|at least|lol))?"
)
# Joins two clauses, so that a negation in one need not reach the other.
NEW_CLAUSE = (
    r"[;—–]|\s-\s|:\s|\b(?:but|so|because|since)\b"
    r"|(?:,|\band\b)\s*+(?=(?:it|we|i|they|he|she|you)\b|(?:\S+\s+){1,4}?(?:is|are|was|will|has|stays|remains)\b"
    r"|(?:\S+\s+){1,2}?[a-z]{3,}ed\b)"
)
# Opens a later clause whose negation is about something else.
ASIDE = (
    r"(?:[,(;—–]|\s-|\band)\s*(?:and\s+)?(?=not\s+(?!yet|any|really|at all|quite|now|happen|going|possible|approved))"
    r"|(?:[,(;—–]|\s-|\bwith|\band)\s*(?=no\s+(?!longer|more\W*$)\w)|[,;—–-]\s*(?:please\s+)?(?=don'?t\b|do not\b)"
    r"|\b(?:so|because|since|as|and|which|who)\s+(?!it\b|that\b)(?:\S+\s+){0,4}"
)
FORWARDED = (
    r"-{2,20} ?(?:forwarded|original) message|begin forwarded message|forwarded (?:message|from|by)\b"
    r"|(?:wrote|writes|said|says):[ \t\r]*+\n(?!\s*+>)|\nfrom: .{1,200}\n(?:sent|date): "
)
