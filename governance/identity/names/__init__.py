"""How two names differ."""

from governance.identity.names.comparing import Shape, fits_two, shape

__all__ = ["Shape", "fits_two", "shape"]
