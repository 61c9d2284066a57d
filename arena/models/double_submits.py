"""Forms that were just sent, kept where every web process can recognise a double click."""

from django.db import models


class SentForm(models.Model):
    """A form that is being handled or has just succeeded, so that a repeat gets the same answer."""

    digest = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64)  # a digest of its cookies
    answer = models.TextField(blank=True)  # encrypted, and empty until there is one
    expires_at = models.DateTimeField()
