from governance.models.attention import OwnersWord, SpotCheck, Tally
from governance.models.cards import Card, Ruling, StaleSlot
from governance.models.mail import Mail
from governance.models.pairs import AgentDecision, Pair

__all__ = ["AgentDecision", "Card", "Mail", "OwnersWord", "Pair", "Ruling", "SpotCheck", "StaleSlot", "Tally"]
