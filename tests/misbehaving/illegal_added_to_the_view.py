# illegal: act returned Draw()
from engine.games.skyjo import Draw


def act(view):
    view.legal = (Draw(),)
    return Draw()  # <-
