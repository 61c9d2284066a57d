"""Works out who will share an entry after a roster's import, and which entry that is."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.models import Entrant, Member
from arena.services.contests.rosters.reading.names_and_ids import team_key
from arena.services.contests.rosters.reading.people import Person
from engine.errors import InputError

Key = tuple[str, object]


@dataclass
class Group:
    """A team, or one person alone."""

    team: str = ""  # its name, if the file gives one
    entrant: Entrant | None = None  # None if it needs a new one
    people: list[Person] = field(default_factory=list)
    unlisted: list[Member] = field(default_factory=list)  # members whom the file leaves out
    grows: bool = False
    keeps_its_team: bool = False  # it is a roster's team, of which this file says nothing

    @property
    def size(self) -> int:
        return len(self.people) + sum(not member.has_left for member in self.unlisted)


def form_groups(
    members: list[Member], people: list[Person], known: Mapping[int, Member], *, has_teams: bool
) -> list[Group]:
    """Sorts the file's people into teams and lone entrants. `known` has members by line.

    An entrant follows its people, not its name. Whoever the file leaves out stays where they are.
    """
    groups = defaultdict[Key, Group](Group)
    listed: dict[int, Key] = {}
    for person in people:
        member = known.get(person.line)
        if person.who.team:
            key: Key = ("team", team_key(person.who.team))
        elif member and not (has_teams and member.entrant.roster_team):
            key = _key_of(member.entrant)
            groups[key].keeps_its_team = bool(member.entrant.roster_team)
        else:
            key = ("line", person.line)
        groups[key].people.append(person)
        groups[key].team = groups[key].team or person.who.team
        if member:
            listed[member.pk] = key
    places = _hand_out_entrants(members, listed, groups)
    for member in members:
        if member.pk not in listed:
            groups[places.get(member.entrant_id, _key_of(member.entrant))].unlisted.append(member)
    for group in groups.values():
        inside = [*(known.get(person.line) for person in group.people), *group.unlisted]
        group.grows = any(not member or member.entrant != group.entrant for member in inside)
    return [group for group in groups.values() if group.people]


def _key_of(entrant: Entrant) -> Key:
    return ("team", team_key(entrant.roster_team)) if entrant.roster_team else ("own", entrant.pk)


def _hand_out_entrants(
    members: list[Member], listed: dict[int, Key], groups: dict[Key, Group]
) -> dict[int, Key]:
    """Gives each entrant to one group, and returns that group's key for each."""
    places: dict[int, Key] = {}
    for entrant, key in _claims(members, listed):
        if entrant.pk not in places and groups[key].entrant is None:
            groups[key].entrant, places[entrant.pk] = entrant, key
    for member in members:
        entrant = member.entrant
        if entrant.pk not in places and _has_much_to_lose(entrant):
            group = groups[listed.get(member.pk, _key_of(entrant))]
            raise InputError(
                f"{entrant} and {group.entrant} would be one team, but each has an entry, a "
                "grade or a disqualification. Keep them apart, or have one of the entries "
                "deleted first."
            )
    return places


def _claims(members: list[Member], listed: dict[int, Key]) -> list[tuple[Entrant, Key]]:
    """Each entrant with each group that has some of its people, the best claims first."""
    bound_for = defaultdict[Entrant, Counter[Key]](Counter)
    listed_for = defaultdict[Entrant, set[Key]](set)
    uploader_in: dict[Entrant, Key] = {}
    for member in members:
        entrant = member.entrant
        key = listed.get(member.pk, _key_of(entrant))
        bound_for[entrant][key] += 1
        if member.pk in listed:
            listed_for[entrant].add(key)
        if entrant.bot and member.user_id and entrant.bot.owner_id == member.user_id:
            uploader_in[entrant] = key

    def strength(claim: tuple[Entrant, Key]) -> tuple[int, ...]:
        entrant, key = claim
        is_own = key == _key_of(entrant)
        goes_on = is_own and (key in listed_for[entrant] or not listed_for[entrant])
        share = bound_for[entrant][key]
        return _has_much_to_lose(entrant), goes_on, share, is_own, uploader_in.get(entrant) == key

    claims = [(entrant, key) for entrant, keys in bound_for.items() for key in keys]
    return sorted(claims, key=strength, reverse=True)


def _has_much_to_lose(entrant: Entrant) -> bool:
    return bool(entrant.bot_id or entrant.disqualified_for or hasattr(entrant, "override"))
