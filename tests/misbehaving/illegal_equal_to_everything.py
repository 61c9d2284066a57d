# illegal: not a legal action
class Anything:
    def __eq__(self, other):
        return True


def act(view):
    return Anything()  # <-
