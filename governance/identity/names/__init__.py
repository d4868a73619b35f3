"""How two names differ."""

from governance.identity.names.comparing import difference, fits_two
from governance.identity.names.differences import Difference, Shape

__all__ = ["Difference", "Shape", "difference", "fits_two"]
