# crash: Awkward
class AwkwardError(Exception):
    def __str__(self):
        raise RuntimeError


def act(view):
    raise AwkwardError  # <-
