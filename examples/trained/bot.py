"""A Skyjo bot that is a small neural network. ../train_skyjo.py makes its weights."""

import numpy

from engine.games.skyjo import ACTIONS, Action, View, features

WEIGHTS = {name: array.astype(float) for name, array in numpy.load("weights.npz").items()}
NUMBERS: dict[Action, int] = {action: number for number, action in enumerate(ACTIONS)}


def act(view: View) -> Action:
    hidden = numpy.maximum(numpy.array(features(view)) @ WEIGHTS["w1"] + WEIGHTS["b1"], 0)
    scores = (hidden @ WEIGHTS["w2"] + WEIGHTS["b2"]).tolist()
    return max(view.legal, key=lambda action: scores[NUMBERS[action]])
