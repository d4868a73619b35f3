from tests.commands.conftest import installation

__all__ = ["installation"]
