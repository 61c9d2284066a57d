"""Who an account's owner is at the single sign-on provider."""

from django.db import models

from arena.models.accounts import User


class SignOn(models.Model):
    """An issuer and a subject name one person for good. An address can pass to someone else."""

    user = models.OneToOneField(User, models.CASCADE, related_name="sign_on")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    # Folded, as the provider verified it at the last sign-in. Empty if it did not.
    address = models.CharField(max_length=254, blank=True, db_index=True)
    used_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_subject")
        ]
