"""Games, the referee, the sandbox and the statistics. Imports neither Django nor Celery.

Only the packages `engine.games.<game>` are public. Every other module is private and may change.
"""
