"""Turns a game's sentences about the player into sentences to them: "You draw", "your hand".

A game words everything in the third person, and is given `YOU` as the player's name. So this
serves any plug-in too. Its author need only put the verb straight after the name.
"""

import re

import msgspec

from engine.picture import Area

YOU = "\ue000"  # which is not printable, and so in no name

_IRREGULAR = {"is": "are", "has": "have", "was": "were", "isn't": "aren't", "doesn't": "don't"}
_NOT_VERBS = {"as", "plus", "minus", "this", "perhaps", "versus"}
_ADVERB = r"(?:(?:also|always|now|still|then|so|never|just|\w+ly) )?"
# After "and", only these are taken for verbs: "draws a king and queens" has a noun there.
_LATER_VERBS = (
    "is|has|bets|bids|calls|clears|closes|discards|draws|ends|folds|gains|gets|gives|goes|keeps|"
    "leads|loses|misses|passes|pays|plays|puts|scores|shows|starts|takes|turns|wins|captures"
)
_SUBJECT = re.compile(
    rf"(^|[.!?:;,] |\b(?:and|as|because|but|if|since|so|then|when|while) ){YOU} "
    rf"({_ADVERB})([a-z]+(?:n't)?)\b"
    rf"((?:(?![.!?;] )[^{YOU}])*)"  # the rest of the sentence
)
_LATER_VERB = re.compile(rf"((?:,|\band|\bbut) {_ADVERB})({_LATER_VERBS})\b")
_AT_A_START = re.compile(rf"(^|[.!?] ){YOU}")  # which a "Y" after it then marks
_ANYWHERE = re.compile(f"{YOU}(Y?)('s)?")


def addressed(text: str) -> str:
    """The text with "you" or "your" for each `YOU`, and with verbs that agree."""
    if YOU not in text:
        return text
    text = _SUBJECT.sub(_agreeing, text)
    text = _AT_A_START.sub(r"\1" + YOU + "Y", text)
    return _ANYWHERE.sub(lambda found: f"{found[1] or 'y'}ou{'r' * bool(found[2])}", text)


def addressed_area(area: Area) -> Area:
    """The area with all of its words `addressed`."""
    replace = msgspec.structs.replace
    return replace(
        area,
        title=addressed(area.title),
        note=addressed(area.note),
        cards=tuple(replace(card, label=addressed(card.label)) for card in area.cards),
        bands=tuple(replace(band, text=addressed(band.text)) for band in area.bands),
    )


def _agreeing(found: re.Match[str]) -> str:
    start, adverb, verb, rest = found.groups()
    rest = _LATER_VERB.sub(lambda later: later[1] + _plain(later[2]), rest)
    rest = rest.replace(" its own", " your own")
    return f"{start}{YOU} {adverb}{_plain(verb)}{rest}"


def _plain(verb: str) -> str:
    """`pass` for `passes`. Any other word is left as it is."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb in _NOT_VERBS or not verb.endswith("s") or verb.endswith("ss"):
        return verb
    if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")):
        return verb[:-2]
    return verb[:-3] + "y" if verb.endswith("ies") and len(verb) > len("ties") else verb[:-1]
