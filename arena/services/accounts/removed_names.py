"""What an administrator has renamed or hidden, from its owner's side."""

from django.db.models import QuerySet

from arena.models import Renaming, User
from arena.models.names import likeness
from arena.services.accounts.users import digest
from arena.services.common.refusals import RefusalError


def key_of(text: str) -> str:
    return digest(likeness(text))


def check_not_removed(owner: User | None, **texts: str) -> None:
    """Refuses any of these fields whose text is like one that was taken from this owner."""
    fields = {key_of(text): field for field, text in texts.items() if text}
    if owner and (removal := owner.renamings.filter(old_key__in=fields).first()):
        field = fields[removal.old_key]
        now = f' It is now "{removal.new}".' if removal.new and field != "description" else ""
        problem = f"An administrator removed this {field}, so it cannot be used again.{now}"
        raise RefusalError(problem, field=field)


def of_owner(user: User) -> QuerySet[Renaming]:
    return user.renamings.all()


def mark_seen(user: User) -> None:
    """Takes the notice of new renamings off the user's pages."""
    User.objects.filter(pk=user.pk).update(has_unseen_renamings=False)
