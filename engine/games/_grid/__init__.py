"""The mechanics of Skyjo and Golf: a grid of hidden cards, swapped one by one for lower ones."""
