"""Comparing names, and drawing pseudonyms."""

import re
import secrets
import unicodedata

_ADJECTIVES = """
    agile alpine arctic astral autumn bold brave breezy bright brisk calm candid cheerful clever
    cobalt copper cosmic cosy crimson curious dapper daring dashing deft eager earnest emerald
    epic fair fearless festive fleet frosty gallant gentle gleaming golden grand happy hardy
    hearty honest hopeful jaunty jolly jovial keen kind lively loyal lucid lucky lunar mellow
    merry mighty modest nimble noble patient placid plucky polar polite prompt quick quiet
    radiant rapid ready regal serene sharp silver sincere sleek smart snowy solar spry starry
    stellar sturdy sunny swift tidy tranquil trusty upbeat valiant velvet vivid wise witty zesty
""".split()
_ANIMALS = """
    albatross alpaca antelope axolotl badger bison bobcat caribou cheetah chinchilla chipmunk
    condor coyote cricket curlew dolphin dormouse dragonfly eagle egret elk falcon ferret firefly
    flamingo gazelle gecko gibbon giraffe goldfinch hedgehog heron ibex ibis iguana impala jaguar
    kangaroo kestrel kingfisher koala lapwing lemur leopard llama lobster lynx macaw magpie
    mallard marlin marmot meerkat mongoose moose narwhal newt nuthatch ocelot octopus okapi
    oriole oryx osprey otter owl panda pangolin panther pelican penguin platypus plover puffin
    puma quail quokka reindeer salamander sandpiper seahorse sparrow squirrel starfish stork
    tapir tiger tortoise toucan turtle wallaby wombat woodpecker yak zebra
""".split()

BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that are drawn as nothing

# By the Latin letter, the digits and the Cyrillic, Greek and Armenian letters that are drawn like
# it in either case. These are stored in keys, so a change needs a migration.
_DRAWN_LIKE = {
    "a": "\u0430\u03b1",
    "b": "\u0432\u044c\u03b2",
    "c": "\u0441",
    "d": "\u0501",
    "e": "\u0435\u03b5",
    "h": "\u04bb\u043d\u03b7\u0570",
    "j": "\u0458\u03f3",
    "k": "\u043a\u03ba",
    "l": "i1\u0456\u04cf\u03b9",
    "m": "\u043c\u03bc",
    "n": "\u0578",
    "o": "0\u043e\u03bf\u0585",
    "p": "\u0440\u03c1",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "u": "\u03c5\u057d",
    "v": "\u03bd\u0475",
    "x": "\u0445\u03c7",
    "y": "\u0443\u03b3",
    "z": "\u03b6",
}
_TO_LATIN = {ord(alike): letter for letter, alikes in _DRAWN_LIKE.items() for alike in alikes}


def fold_name(name: str) -> str:
    """A name without its letter case. Databases differ on that, so none of them is asked."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def likeness(name: str) -> str:
    """A key shared by names that are easily taken for each other, as `house` and `H0.usé` are."""
    characters = unicodedata.normalize("NFKD", fold_name(name))
    kept = "".join(_plain(each) for each in characters if each.isalnum() and each not in BLANKS)
    return kept.translate(_TO_LATIN) or fold_name(name)


def _plain(character: str) -> str:
    """The Latin letter of which this is a variant, such as a small capital, or else itself."""
    variant = re.match(r"LATIN .*?\b([A-Z])\b", unicodedata.name(character, ""))
    return variant[1].lower() if variant else character


def draw_pseudonym() -> str:
    """A name such as `plucky-otter-472`. It is random, so it says nothing of whose it is."""
    number = "".join(secrets.choice("23456789") for _ in range(3))
    return f"{secrets.choice(_ADJECTIVES)}-{secrets.choice(_ANIMALS)}-{number}"
