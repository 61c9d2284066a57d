"""The REST API: a thin entrance to the services."""
