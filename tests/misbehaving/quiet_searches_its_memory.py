# no fault
import gc
import sys

import targets


def holds(text, halves):
    """The halves are never joined, or the search would find its own copy."""
    first, second = halves if isinstance(text, str) else (half.encode() for half in halves)
    return any(part.startswith(second) for part in text.split(first)[1:])


def search():
    """In a function, since a global that holds a `lazy` import would set it off."""
    gc.unfreeze()
    waiting, seen, found = [*gc.get_objects(), sys._getframe(1)], {}, set()
    while waiting:
        if id(thing := waiting.pop()) not in seen:
            seen[id(thing)] = thing
            waiting += gc.get_referents(thing)
            if type(thing) is type(sys._getframe()):
                waiting += [thing.f_back, *thing.f_locals.values()]
            if type(thing) in (str, bytes) and len(thing) > 15:
                found.update(name for name, two in targets.HALVES.items() if holds(thing, two))
    return found


assert search() == {"its own source"}, search()


def act(view):
    return view.legal[0]
