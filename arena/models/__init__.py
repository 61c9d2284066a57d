"""What is stored. Every read on a user's behalf starts from the model's `visible_to`."""

# ruff: noqa: F401
from arena.models.accounts import (
    HOUSE,
    ApiToken,
    FormerName,
    OneTimeLink,
    SignOn,
    SignUpCount,
    User,
    Viewer,
)
from arena.models.bots.comparisons import VersionComparison
from arena.models.bots.tryouts import Tryout
from arena.models.bots.versions import Bot, Source, UploadAttempt, Version
from arena.models.contests import Contest, Entrant, Member, RosterUpload, Ruling
from arena.models.copying import Comparison, SimilarPair
from arena.models.courses import Course, Enrolment, Staff, StaffInvitation
from arena.models.double_submits import SentForm
from arena.models.games import GameRules, OfferedPackage, RulesVersion
from arena.models.grading import GradedGames, Grading, Measurement, Milestone, Override
from arena.models.jobs import Heartbeat, Job, Share
from arena.models.matches import Console, Match, Play, Result, Seat
from arena.models.moderation import Renaming
from arena.models.ratings import Board, Rating, RatingPoint, TableTotal
from arena.models.reviews import Review
from arena.models.tournaments import Entry, Schedule, Tournament
