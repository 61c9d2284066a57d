"""Moderation: renaming and hiding what is abusive, and deactivating accounts."""
