"""English words for statuses."""

# Each name is a shape in both languages, whose words mean one status.
STOPPED = ("CANCELLED", "REJECTED")
STEPS = ("PAID", "SHIPPED", "DELIVERED", "APPROVED", "SIGNED", "CONFIRMED", "STARTED", "FINISHED", "RESOLVED")

SHAPES = {
    "CANCELLED": r"\b(?:cancel(?:l?ed|l?ing|l?ation|s)?|called (?:\w+ ){0,2}?off|scrapped|axed|nixed|void(?:ed)?"
    r"|withdrawn|revoked|abandoned|terminated|fell through)\b",
    "REJECTED": r"\b(?:reject(?:ed|ion|s)?|(?:refused|declined)(?! to\b)|denied(?! that|\s\w+ing)|vetoed"
    r"|(?:turned|voted|shot) (?:\w+ ){0,2}?down)\b",
    "PAID": r"\b(?:paid|pay|payment)\b",
    "SHIPPED": r"\b(?:ship(?:ped)?|sent|send|dispatch(?:ed)?)\b",
    "DELIVERED": r"\b(?:deliver(?:ed)?|arrived?|received?)\b",
    "APPROVED": r"\bapproved?\b",
    "SIGNED": r"\bsign(?:ed)?\b",
    "CONFIRMED": r"\bconfirm(?:ed)?\b",
    "STARTED": r"\b(?:start(?:ed)?|beg[iu]n)\b",
    "FINISHED": r"\b(?:finish(?:ed)?|completed?|done)\b",
    "RESOLVED": r"\b(?:(?:re)?solved?|fix(?:ed)?)\b",
    # Statuses that a cancellation denies.
    "GOING_AHEAD": r"approved|accepted|confirmed|agreed|granted|signed|booked|scheduled|active|open|valid|live|won"
    r"|paid|shipped|delivered|completed?|done|merged|passed|pending|ongoing|on.track|in.(?:progress|transit)|yes|true",
    # What a value may hold around its status: "was cancelled", 已取消.
    "ALREADY": r"^(?:order|is|was) ",
    # What makes a value negative, and what denies or affirms the word that comes next.
    "NEGATIVE": r"not[ _-](?:yet[ _-])?|no[ _]|non[ _-]?|un-?|in(?=active|valid|complete|eligible)",
    "DENIED": r"\b(?:not|never|no longer|no|yet to|cannot|\w+n't|(?:is|was|has|have|did)nt)"
    r"(?:\s+(?:been|yet|be|being|got|even|ever|actually|currently))*\s+$",
    "AFFIRMED": r"\b(?:is|are|was|were|(?:has|have)(?: been)?)(?: (?:now|already|fully))? $",
    # Says that a value still holds, before it and after it.
    "STILL_BEFORE": r"\b(?:still|remains?|stays?|continues? to)"
    r"(?: (?:is|are|be|very|much|the|an?|our|on|in|at|with|for|as|due|set|marked|tagged|has|works?|lives?"
    r"|owns?|uses?))*"
    r" [$€£¥]?$",
    "STILL_AFTER": r" (?:(?:is still|are still|remains?) (?:valid|active|the \w+|our \w+|in (?:place|effect"
    r"|force|charge)"
    r"|(?:on|in|with) (?:the team|the project|the company|us))|still (?:stands|holds|applies|works here))\b",
    # The sentence may go on to say that it ended.
    "UNTIL": r"\b(?:but|until|till|through|was|were|when|before|though|although|only|remove\w*|left|end\w*|wrongly)\b",
}
