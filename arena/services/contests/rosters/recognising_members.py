"""Works out which of a contest's members each row of a roster is."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches

from arena.models import Contest, Member
from arena.services.contests.rosters.reading.header_words import role_of
from arena.services.contests.rosters.reading.names_and_ids import (
    Identity,
    IdentityReader,
    folded,
    words_in,
)
from arena.services.contests.rosters.reading.organiser_choices import KEEP, NEW, Question
from arena.services.contests.rosters.reading.people import Person
from engine.errors import InputError

ACCOUNT_COLUMN = "arena_user"  # of the sheets that an organiser downloads, and may upload again
_MOST_HOLDERS = 10  # a name or an identifier that more people have tells nobody apart
_LONGEST_SERIAL = 3  # an ID this short may only number the rows
_LIKENESS_OF_A_TYPO = 0.85
_MOST_NAMES_COMPARED = 10_000


@dataclass(frozen=True)
class Doubt:
    """A row that may be one of some members, or someone new."""

    person: Person
    candidates: list[Member]
    taken_for: Member | None


class Recognition:
    """Pairs rows with members, surest first. `said` is what the organiser said of some lines."""

    def __init__(
        self, contest: Contest, members: list[Member], people: list[Person], said: Mapping[int, str]
    ) -> None:
        self._members, self._people, self._said = {m.pk: m for m in members}, people, said
        roles = {name: role_of(name) for name in contest.roster_columns} | contest.roster_roles
        reader = IdentityReader(roles)
        self._known: dict[int, Identity] = {}  # those who have been on a roster
        self._index = defaultdict[object, list[int]](list)
        self._joined = defaultdict[object, list[int]](list)  # the others, by their accounts
        for member in members:
            if member.cells:
                who = reader.read(member.cells)
                self._known[member.pk] = who = replace(who, name=who.name and member.name)
                for key in _keys(who):
                    self._index[key].append(member.pk)
            elif member.user:
                for key in (words_in(member.user.username), folded(member.user.email)):
                    self._joined[key].append(member.pk)
        self._taken: set[int] = set()
        self._may_be = defaultdict[int, list[int]](list)  # the members that a line in doubt may be
        self.paired: dict[int, Member] = {}  # by line
        self.questions: list[Question] = []

        self._pair_by_account()
        self._pair_by_identifiers()
        self._pair_by_likeness()
        self._pair_with_those_who_joined()
        guessed = dict(self.paired)
        self._apply_answers()
        self.doubts = [self._doubt_about(p, guessed) for p in people if p.line in self._may_be]

    def _pair(self, person: Person, pk: int) -> None:
        if person.line not in self.paired and pk not in self._taken:
            self.paired[person.line] = self._members[pk]
            self._taken.add(pk)

    def _unpaired(self) -> list[Person]:
        return [person for person in self._people if person.line not in self.paired]

    def _candidates(self, person: Person) -> list[int]:
        holders = (self._index.get(key, []) for key in _keys(person.who))
        found = {pk for pks in holders if len(pks) <= _MOST_HOLDERS for pk in pks}
        return sorted(found - self._taken)

    def _pair_by_account(self) -> None:
        accounts = {m.user.username: m.pk for m in self._members.values() if m.user}
        for person in self._people:
            if pk := accounts.get(person.cells.get(ACCOUNT_COLUMN, "")):
                self._pair(person, pk)

    def _pair_by_identifiers(self) -> None:
        pairs = [
            (sureness, person, pk)
            for person in self._unpaired()
            for pk in self._candidates(person)
            if (sureness := _sureness(person.who, self._known[pk]))
        ]
        for _, person, pk in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            self._pair(person, pk)

    def _pair_by_likeness(self) -> None:
        """Pairs the rows that have only a name, or one identifier, in common with a member.

        Such a row may be a correction, or a namesake in another part of the class. It is taken
        for a correction if the file is mostly of people who are known, and lacks that member.
        """
        left = self._unpaired()
        namesakes = {
            person.line: [
                pk for pk in self._candidates(person) if _same_name(person.who, self._known[pk])
            ]
            for person in left
        }
        claims = Counter(pk for pks in namesakes.values() for pk in pks)
        familiar = len(self.paired) + sum(map(bool, namesakes.values()))
        absent = {self._known[pk].name: pk for pk in self._known.keys() - self._taken}
        may_compare = len(left) * len(absent) <= _MOST_NAMES_COMPARED
        for person in sorted(left, key=lambda person: not namesakes[person.line]):
            others = familiar - bool(namesakes[person.line])
            is_correction = others > 0 and 2 * others >= len(self._people) - 1
            if alike := namesakes[person.line] or self._candidates(person):
                likely = [
                    pk for pk in alike if _is_likely(person.who, self._known[pk], is_correction)
                ]
                if len(likely) == 1 and claims[likely[0]] <= 1:
                    self._pair(person, likely[0])
                    if _conflicts(person.who, self._known[likely[0]]):
                        self._note_doubt(person, alike)
                else:
                    self._note_doubt(person, alike, must_ask=bool(likely))
            elif is_correction and may_compare and not person.who.identifiers:
                close = get_close_matches(person.who.name, absent, cutoff=_LIKENESS_OF_A_TYPO)
                if alike := [absent[name] for name in close if absent[name] not in self._taken]:
                    self._note_doubt(person, alike, must_ask=True)

    def _pair_with_those_who_joined(self) -> None:
        """Pairs rows with those who joined by invitation, by their account's name or address.

        Anyone can choose those, so the organiser is asked before they open a team.
        """
        for person in self._people:
            who = person.who
            exact = self._joined_as(*who.emails, *map(words_in, who.user_names))
            alike = exact or self._joined_as(words_in(who.handle), who.name_words)
            is_new = person.line not in self.paired
            if is_new and len(exact) == 1 and not who.team:
                self._pair(person, exact[0])
            if alike:
                self._note_doubt(person, alike, must_ask=person.line not in self.paired)

    def _joined_as(self, *keys: object) -> list[int]:
        found = {pk for key in keys if key for pk in self._joined.get(key, [])}
        return sorted(found - self._taken)[:_MOST_HOLDERS]

    def _note_doubt(self, person: Person, pks: list[int], must_ask: bool = False) -> None:
        self._may_be[person.line] += pks
        if must_ask and self._said.get(person.line, KEEP) == KEEP:
            names = " or ".join(f"{self._members[pk]} (member {pk})" for pk in pks)
            text = f"{person.who.label}, on line {person.line}, may be {names}, or someone new."
            self.questions.append(Question(text, "rows", {person.line: str(pks[0])}))

    def _doubt_about(self, person: Person, guessed: dict[int, Member]) -> Doubt:
        candidates = [guessed.get(person.line), *map(self._members.get, self._may_be[person.line])]
        unique = dict.fromkeys(filter(None, candidates))
        return Doubt(person, list(unique), self.paired.get(person.line))

    def _apply_answers(self) -> None:
        for person in self._people:
            if (answer := self._said.get(person.line, KEEP)) == NEW:
                self.paired.pop(person.line, None)
            elif answer != KEEP:
                if int(answer) not in self._members:
                    raise InputError(f"This contest has no member {answer}.")
                self.paired[person.line] = self._members[int(answer)]
        lines: dict[int, int] = {}
        for line, member in sorted(self.paired.items()):
            if (first := lines.setdefault(member.pk, line)) != line:
                raise InputError(f"Lines {first} and {line} cannot both be {member}.")


def _keys(who: Identity) -> list[object]:
    # With the name too, an identifier that many share still finds its holder.
    named = [(identifier, who.name_words) for identifier in who.identifiers]
    return [*who.identifiers, *named, *([who.name_words] if who.name else [])]


def _same_name(one: Identity, other: Identity) -> bool:
    return bool(one.name) and one.name_words == other.name_words


def _kinds(one: Identity, other: Identity) -> list[tuple[set[str], set[str]]]:
    """Both sides' IDs, addresses and user names."""
    mine, theirs = ((who.ids, who.emails, who.user_names) for who in (one, other))
    return [(set(a), set(b)) for a, b in zip(mine, theirs, strict=True)]


def _conflicts(one: Identity, other: Identity) -> int:
    """In how many ways they differ, of the name and the three kinds of identifier."""
    by_name = bool(one.name and other.name) and not _same_name(one, other)
    return by_name + sum(bool(a and b and not a & b) for a, b in _kinds(one, other))


def _sureness(one: Identity, other: Identity) -> tuple[int, ...]:
    """How sure it is, by a shared identifier, that they are one person. Empty if it is not sure."""
    ids, emails, user_names = (a & b for a, b in _kinds(one, other))
    has_id = any(len(number) > _LONGEST_SERIAL for number in ids)
    signs = (has_id, bool(emails), bool(user_names))
    same_name, conflicts = _same_name(one, other), _conflicts(one, other)
    support = sum(signs) + same_name
    if (any(signs) and support >= conflicts) or (ids and (same_name or not conflicts)):
        return (support, -conflicts, *signs)
    return ()


def _is_likely(one: Identity, other: Identity, is_correction: bool) -> bool:
    """Whether two who share a name, or an identifier that is not proof, are one person."""
    conflicts = _conflicts(one, other)
    if not _same_name(one, other):  # they share an identifier, and perhaps part of a name
        return is_correction and not set(one.name_words).isdisjoint(other.name_words)
    has_other_id = any(len(n) > _LONGEST_SERIAL for n in one.ids) and bool(other.ids)
    if has_other_id and conflicts > 1:
        return False
    return not conflicts or is_correction or _has_typo_in_domain(one, other)


def _has_typo_in_domain(one: Identity, other: Identity) -> bool:
    if not (one.emails and other.emails):
        return False
    (name, domain), (other_name, other_domain) = (w.emails[0].split("@", 1) for w in (one, other))
    likeness = SequenceMatcher(None, domain, other_domain).ratio()
    return name == other_name and likeness >= _LIKENESS_OF_A_TYPO
