"""Works out which of a course's or a contest's people each row of a roster is."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from arena.services.contests.rosters.existing_accounts import Existing
from arena.services.contests.rosters.places import Listed, Place, roles_in
from arena.services.contests.rosters.reading.likeness import (
    LIKENESS_OF_A_TYPO,
    count_conflicts,
    has_same_name,
    is_likely,
    sureness_in_one_list,
)
from arena.services.contests.rosters.reading.names_and_ids import (
    Identity,
    IdentityReader,
    folded,
    words_in,
)
from arena.services.contests.rosters.reading.organiser_choices import KEEP, NEW, SAME, Question
from arena.services.contests.rosters.reading.people import ACCOUNT_COLUMN, Person
from engine.errors import InputError

_MOST_HOLDERS = 10  # a name or an identifier that more people have tells nobody apart
_MOST_NAMES_COMPARED = 10_000


@dataclass(frozen=True)
class Doubt:
    """A row that may be one of some members, or someone new."""

    person: Person
    candidates: list[Listed]
    taken_for: Listed | None


class Recognition:
    """Pairs rows with members, surest first. `said` is what the organiser said of some lines."""

    def __init__(
        self,
        place: Place,
        members: Sequence[Listed],
        people: list[Person],
        said: Mapping[int, str],
        existing: Mapping[int, Existing],
    ) -> None:
        self._members, self._people, self._said = {m.pk: m for m in members}, people, said
        self._existing, self._noun = existing, place._meta.verbose_name
        self._by_account = {member.user: member.pk for member in members if member.user}
        reader = IdentityReader(roles_in(place))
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
                names = {words_in(member.user.username), words_in(member.name)}
                for key in (*names, folded(member.user.email)):
                    self._joined[key].append(member.pk)
        self._taken: set[int] = set()
        self._may_be = defaultdict[int, list[int]](list)  # the members that a line in doubt may be
        self.paired: dict[int, Listed] = {}  # by line
        self.questions: list[Question] = []

        self._pair_by_account()
        self._pair_by_identifiers()
        self._pair_by_existing_account()
        self._pair_by_likeness()
        self._pair_with_those_who_joined()
        guessed = dict(self.paired)
        self._apply_answers()
        # By line, the account of each newcomer who has one, or may have.
        self.accounts = {
            line: replace(
                found, is_sure=said.get(line) == SAME or (found.is_sure and said.get(line) != NEW)
            )
            for line, found in existing.items()
            if line not in self.paired and found.user not in self._by_account
        }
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
        accounts = {user.username: pk for user, pk in self._by_account.items()}
        for person in self._people:
            if pk := accounts.get(person.cells.get(ACCOUNT_COLUMN, "")):
                self._pair(person, pk)

    def _pair_by_identifiers(self) -> None:
        pairs = [
            (sureness, person, pk)
            for person in self._unpaired()
            for pk in self._candidates(person)
            if (sureness := sureness_in_one_list(person.who, self._known[pk]))
        ]
        for _, person, pk in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            self._pair(person, pk)

    def _pair_by_existing_account(self) -> None:
        """Pairs the rows of those who have joined with the account of an earlier import."""
        for person in self._unpaired():
            found = self._existing.get(person.line)
            if found and (pk := self._by_account.get(found.user)) and pk not in self._taken:
                if found.is_sure:
                    self._pair(person, pk)
                else:
                    self._note_doubt(person, [pk])

    def _pair_by_likeness(self) -> None:
        """Pairs the rows that have only a name, or one identifier, in common with a member.

        Such a row may be a correction, or a namesake in another part of the class. It is taken
        for a correction if the file is mostly of people who are known, and lacks that member.
        """
        left = self._unpaired()
        namesakes = {
            person.line: [
                pk for pk in self._candidates(person) if has_same_name(person.who, self._known[pk])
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
                    pk for pk in alike if is_likely(person.who, self._known[pk], is_correction)
                ]
                if len(likely) == 1 and claims[likely[0]] <= 1:
                    self._pair(person, likely[0])
                    if count_conflicts(person.who, self._known[likely[0]]):
                        self._note_doubt(person, alike)
                else:
                    self._note_doubt(person, alike, must_ask=bool(likely))
            elif is_correction and may_compare and not person.who.identifiers:
                close = get_close_matches(person.who.name, absent, cutoff=LIKENESS_OF_A_TYPO)
                if alike := [absent[name] for name in close if absent[name] not in self._taken]:
                    self._note_doubt(person, alike, must_ask=True)

    def _pair_with_those_who_joined(self) -> None:
        """Pairs rows with those who joined by invitation, by their account's name or address.

        Anyone can choose those, so the organiser is asked before they open a team, or stand in
        for an account that the person is known to have.
        """
        for person in self._people:
            who = person.who
            exact = self._joined_as(*who.emails, *map(words_in, who.user_names))
            alike = exact or self._joined_as(words_in(who.handle), who.name_words)
            is_new = person.line not in self.paired
            if is_new and len(exact) == 1 and not who.team and person.line not in self._existing:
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

    def _doubt_about(self, person: Person, guessed: dict[int, Listed]) -> Doubt:
        candidates = [guessed.get(person.line), *map(self._members.get, self._may_be[person.line])]
        unique = dict.fromkeys(filter(None, candidates))
        return Doubt(person, list(unique), self.paired.get(person.line))

    def _apply_answers(self) -> None:
        for person in self._people:
            answer, found = self._said.get(person.line, KEEP), self._existing.get(person.line)
            if answer == SAME and found is None:
                raise InputError(f"Line {person.line} is like nobody whom you imported before.")
            if answer == SAME and found and found.user in self._by_account:
                answer = str(self._by_account[found.user])
            if answer in (NEW, SAME):
                self.paired.pop(person.line, None)
            elif answer != KEEP:
                if int(answer) not in self._members:
                    raise InputError(f"This {self._noun} has no member {answer}.")
                self.paired[person.line] = self._members[int(answer)]
        lines: dict[int, int] = {}
        for line, member in sorted(self.paired.items()):
            if (first := lines.setdefault(member.pk, line)) != line:
                raise InputError(f"Lines {first} and {line} cannot both be {member}.")


def _keys(who: Identity) -> list[object]:
    # With the name too, an identifier that many share still finds its holder.
    named = [(identifier, who.name_words) for identifier in who.identifiers]
    return [*who.identifiers, *named, *([who.name_words] if who.name else [])]
