"""English words that say how a longer name relates to a shorter one."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def with_plurals(text: str) -> frozenset[str]:
    singular = words(text)
    return singular | {
        word[:-1] + "ies" if word[-1] == "y" and word[-2] not in "aeo" else word + "s" for word in singular
    }


POSSESSIVE = "'s"
PREPOSITIONS = words(
    "of for in on at to by with from against about into over under between behind after before during near via "
    "within without across around toward towards involving regarding using like including as"
)
FUNCTION_WORDS = PREPOSITIONS | words("the a an and or de la le les du des del di da der von van y et 's")

ABBREVIATIONS = {
    short: full
    for entry in words(
        "saint:st mount:mt fort:ft department:dept university:univ international:intl national:natl "
        "association:assn,assoc brothers:bros institute:inst manufacturing:mfg management:mgmt services:svcs "
        "government:govt center:centre,ctr organization:organisation laboratories:labs laboratory:lab "
        "technologies:tech,technology program:programme defense:defence labor:labour theater:theatre "
        "avenue:ave road:rd boulevard:blvd group:grp holdings:holding,hldgs junior:jr senior:sr versus:vs"
    )
    for full, shorts in [entry.split(":")]
    for short in shorts.split(",")
}

TIERS = words(
    "pro max mini plus ultra lite air se xl xs xr turbo premium enterprise business team teams basic standard "
    "advanced professional personal home free gold silver platinum prime elite deluxe classic express nano micro "
    "flash instant heavy light small medium large super ti neo beta alpha preview edition unlimited ultimate go "
    "kids edu education student starter essentials sport performance hybrid plaid oled slim fold flip edge lts "
    "remastered remake sequel ii iii women womens men mens youth junior reserves + # *"
)
DIVISIONS = with_plurals(
    "cloud web service research lab laboratory studio picture music game gaming film television tv radio news "
    "media sport entertainment interactive digital online mobile wireless venture capital investment asset wealth "
    "finance financial credit insurance security bank payment pay wallet card health healthcare medical "
    "foundation trust fund institute academy school college hospital library museum press publishing book "
    "energy power solar chemical material aerospace defense space aviation marine rail truck automotive auto "
    "robotic quantum ai semiconductor foundry display electronic device hardware software network logistic "
    "freight cargo shipping delivery retail store shop market marketplace fresh eat food property estate realty "
    "park resort consulting advisory analytic ad advertising map search mail drive doc photo video watch phone "
    "office workspace assistant browser app api sdk os code chat play connect division unit branch subsidiary "
    "department operation commercial consumer industrial nonprofit affiliate arm segment stadium arena center "
    "campus headquarter factory plant airport station server racing steel water oil gas mining beverage cruise "
    "tower toy home silicon mobility leasing lending gigafactory committee council union"
)
REGIONS = words(
    "north south east west northern southern eastern western central upper lower america americas europe asia "
    "africa pacific emea apac latam nordic nordics benelux us usa uk eu uae china japan korea india germany "
    "deutschland france italy italia spain portugal netherlands nederland belgium ireland switzerland austria sweden "
    "norway denmark finland poland russia ukraine turkey israel egypt nigeria kenya canada mexico brazil argentina "
    "chile colombia australia zealand singapore malaysia indonesia thailand vietnam philippines pakistan taiwan "
    "hong kong britain scotland wales england london paris berlin tokyo beijing shanghai shenzhen dubai"
)
QUALIFIERS = TIERS | DIVISIONS | REGIONS

# "Uber Technologies" is Uber, but "Alibaba Holdings" may be a parent of its own.
PARENT_WORDS = words("holdings group international global worldwide")
CORPORATE_WORDS = with_plurals(
    "group holding technology system platform motor industry international global worldwide brand partner "
    "solution communication pharmaceutical therapeutic airline airway line brothers companies associate "
    "management com"
) | words("enterprises")

# Nouns that only say what kind of thing the name names: "Falcon 9 rocket", "chipmaker Intel".
KINDS = words(
    "company firm startup maker chipmaker automaker carmaker drugmaker planemaker manufacturer giant retailer "
    "lender airline carrier conglomerate group brand agency regulator organization nonprofit model llm chatbot app "
    "application platform software system tool service framework library language database engine browser program "
    "project initiative product device chip gpu cpu processor smartphone phone headset console laptop tablet rocket "
    "spacecraft capsule telescope satellite rover jet aircraft plane airliner car sedan suv pickup truck vehicle "
    "drug vaccine game film movie series album novel book newspaper magazine website protocol standard conference "
    "summit event festival tournament pandemic city town village state province county region district island river "
    "republic kingdom commonwealth municipality restaurant cafe hotel club fc"
)
KIND_MODIFIERS = words(
    "ai tech technology software search social media streaming ride hailing e commerce electric ev chip cloud "
    "large language operating video mobile messaging payments investment research climate fighter pharmaceutical "
    "american chinese german french japanese british dutch swiss korean indian european us based"
)

HONORIFICS = words(
    "mr mrs ms miss mx dr prof professor sir dame lord lady rev reverend hon president vice senator sen rep "
    "representative governor gov mayor judge justice general gen colonel col captain capt secretary minister prime "
    "chancellor premier chairman chairwoman chair ceo cfo cto coo chief executive officer founder cofounder "
    "director commissioner ambassador billionaire investor actor actress singer coach pope phd md esq"
)

# Nouns that make a phrase about the name into something else: "Nvidia shares", "lawsuit against Acme".
TOPICS = with_plurals(
    "lawsuit suit case complaint litigation trial ruling verdict settlement investigation probe inquiry audit "
    "fine ban sanction boycott protest strike dispute scandal controversy crisis breach hack outage recall "
    "acquisition takeover merger purchase sale bid deal agreement contract partnership alliance stake ipo listing "
    "bankruptcy collapse restructuring layoff funding valuation share stock earning revenue profit price result "
    "employee staff worker engineer researcher scientist executive leadership board shareholder investor customer "
    "user subscriber supplier rival competitor critic supporter fan lawyer attorney spokesperson spokesman "
    "spokeswoman official aide ally family wife husband son daughter ceo cfo cto founder cofounder president "
    "chairman director administration government campaign presidency policy plan strategy statement announcement "
    "letter memo email interview speech testimony report keynote ceremony launch release rollout approval "
    "resignation ouster firing departure death attack demand shortage production shipment final"
)

# They only announce a number: "Rev 2", "Python v3.12", 第三届.
NUMBER_LABELS = words("v ver version rev revision no nr number mk mark gen generation vol volume part phase #") | set(
    "第号届期代版年"
)
MONTHS = words("january february march april may june july august september october november december")
