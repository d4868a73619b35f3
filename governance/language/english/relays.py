"""English signs that the words are someone else's."""

RELAYS = r"""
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
    ^^from (?!<AMOUNT>|<NOSENDER>\b)[^\s:]+(?: [^\s:]+){0,4}?(?=:\s|:$| [-–—] )
    reply|answer|response|feedback|statement from
    s ~(?<=\w's)(?<!day's)(?<!week's)(?<!here's) (?:reply|answer|response|message|e?mail|update|words):
    fwd|fw ~\s*:
    forwarding|quoting|relaying|citing
    passing (?:this )?(?:on|along)
    on behalf of
    in (?:his|her|their|\w+'s) words
"""

FORWARDED = (
    r"-{2,20} ?(?:forwarded|original) message|begin forwarded message|forwarded (?:message|from|by)\b"
    r"|(?:wrote|writes|said|says):[ \t\r]*+\n(?!\s*+>)|\nfrom: .{1,200}\n(?:sent|date): "
)
