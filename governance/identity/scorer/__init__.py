"""The local scorer: how likely two profiles are to be one entity, and why."""

from governance.identity.scorer.scoring import Score, Scorer

__all__ = ["Score", "Scorer"]
