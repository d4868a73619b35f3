from governance.models import Mail
from graph.models import Base


def is_busy(base_id: int) -> bool:
    """Mail that has been tried and waits for a retry does not count."""
    return (
        Base.objects.filter(pk=base_id, awake=True).exists()
        or Mail.objects.of(base_id).filter(sent_at=None, tries=0).exists()
    )
