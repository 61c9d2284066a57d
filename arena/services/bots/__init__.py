"""Bots: uploading, checking, choosing a version and deleting."""
