"""Every rule of the service, once. Pages, the API, commands and workers only call these.

Transactions lock in one order, so that they cannot deadlock: user, course, contest, bot,
tournament, job, boards.
"""
