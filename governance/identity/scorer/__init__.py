"""The local scorer: how likely two profiles are to be one entity, and why."""

from governance.identity.scorer.scoring import Score, Scorer
from governance.identity.scorer.weights import Weights

__all__ = ["Score", "Scorer", "Weights"]
