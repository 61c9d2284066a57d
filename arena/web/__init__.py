"""The pages: a thin entrance to the services."""
