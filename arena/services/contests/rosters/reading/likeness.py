"""Judges whether two rows are about the same person."""

import unicodedata
from difflib import SequenceMatcher

from arena.services.contests.rosters.reading.names_and_ids import Identity

LIKENESS_OF_A_TYPO = 0.85
_LONGEST_SERIAL = 3  # an ID this short may only number the rows
_LONGEST_LOCAL_ID = 5  # two classes may well both count from 1001, or from 10001


def has_same_name(one: Identity, other: Identity) -> bool:
    return bool(one.name) and one.name_words == other.name_words


def _kinds(one: Identity, other: Identity) -> list[tuple[set[str], set[str]]]:
    """Both sides' IDs, addresses and user names."""
    mine, theirs = ((who.ids, who.emails, who.user_names) for who in (one, other))
    return [(set(a), set(b)) for a, b in zip(mine, theirs, strict=True)]


def count_conflicts(one: Identity, other: Identity) -> int:
    """In how many ways they differ, of the name and the three kinds of identifier."""
    by_name = bool(one.name and other.name) and not has_same_name(one, other)
    return by_name + sum(bool(a and b and not a & b) for a, b in _kinds(one, other))


def sureness_in_one_list(one: Identity, other: Identity) -> tuple[int, ...]:
    """How sure it is, by a shared identifier, that they are one person. Empty if it is not sure."""
    ids, emails, user_names = (a & b for a, b in _kinds(one, other))
    has_id = any(len(number) > _LONGEST_SERIAL for number in ids)
    signs = (has_id, bool(emails), bool(user_names))
    same_name, conflicts = has_same_name(one, other), count_conflicts(one, other)
    support = sum(signs) + same_name
    if (any(signs) and support >= conflicts) or (ids and (same_name or not conflicts)):
        return (support, -conflicts, *signs)
    return ()


def is_likely(one: Identity, other: Identity, is_correction: bool) -> bool:
    """Whether two who share a name, or an identifier that is not proof, are one person."""
    conflicts = count_conflicts(one, other)
    if not has_same_name(one, other):  # they share an identifier, and perhaps part of a name
        return is_correction and not set(one.name_words).isdisjoint(other.name_words)
    has_other_id = any(len(n) > _LONGEST_SERIAL for n in one.ids) and bool(other.ids)
    if has_other_id and conflicts > 1:
        return False
    return not conflicts or is_correction or _has_typo_in_domain(one, other)


def sureness_across_lists(one: Identity, other: Identity) -> int:
    """How many things show that rows of two courses or contests are one person. 0 if too few.

    It asks for more than one list does, where a row most likely corrects an earlier one.
    """
    ids, emails, user_names = (a & b for a, b in _kinds(one, other))
    longest_id = max(map(len, ids), default=0)
    signs = (longest_id > _LONGEST_SERIAL) + bool(emails) + bool(user_names - emails)
    is_named_alike = _is_named_alike(one, other)
    conflicts = count_conflicts(one, other) - (is_named_alike and not has_same_name(one, other))
    support = signs + is_named_alike
    is_unique = bool(emails or longest_id > _LONGEST_LOCAL_ID)
    if conflicts and not (is_unique or is_named_alike):
        return 0  # two classes may each have a "student1" whose ID is 1001
    stands_alone = is_unique or bool(user_names)
    return support if signs and support > conflicts and (support > 1 or stands_alone) else 0


def may_be_same(one: Identity, other: Identity) -> bool:
    """Whether rows of two lists have enough in common to point it out, though not to act on."""
    ids, emails, user_names = (a & b for a, b in _kinds(one, other))
    has_id = any(len(number) > _LONGEST_LOCAL_ID for number in ids)
    return bool(emails or has_id or ((ids or user_names) and _is_named_alike(one, other)))


def _is_named_alike(one: Identity, other: Identity) -> bool:
    """Whether both have a name, and they differ at most in accents or in a middle name."""
    shorter, longer = sorted((set(map(_unaccented, w.name_words)) for w in (one, other)), key=len)
    return bool(shorter) and (shorter == longer or (len(shorter) > 1 and shorter < longer))


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")


def _has_typo_in_domain(one: Identity, other: Identity) -> bool:
    if not (one.emails and other.emails):
        return False
    (name, domain), (other_name, other_domain) = (w.emails[0].split("@", 1) for w in (one, other))
    likeness = SequenceMatcher(None, domain, other_domain).ratio()
    return name == other_name and likeness >= LIKENESS_OF_A_TYPO
