from governance.models.attention import OwnersWord, SpotCheck, Tally
from governance.models.cards import Card, Ruling, StaleSlot
from governance.models.endpoints import Exam, ModelDay, ModelOutage
from governance.models.extractions import Extraction
from governance.models.limits import RateWindow
from governance.models.mail import Mail
from governance.models.pairs import AgentDecision, Pair
from governance.models.pulses import Pulse
from governance.models.retractions import Retraction
from governance.models.webhooks import Webhook

__all__ = [
    "AgentDecision",
    "Card",
    "Exam",
    "Extraction",
    "Mail",
    "ModelDay",
    "ModelOutage",
    "OwnersWord",
    "Pair",
    "Pulse",
    "RateWindow",
    "Retraction",
    "Ruling",
    "SpotCheck",
    "StaleSlot",
    "Tally",
    "Webhook",
]
