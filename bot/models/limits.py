"""How much of each thing is allowed."""

from datetime import timedelta

from bot.rules.limits import *  # noqa: F403

SUMMARY = 4_000
CHARACTERS_PER_PLAYER = 100
FIGHTERS_PER_PLAYER = 200
SHEETS_PER_SERVER = 5_000
RECORDS_PER_SERVER = 15_000
RECORDS = "sheets, projects and other records on a server"
CAMPAIGNS_PER_SERVER = 25
BINDINGS = 100
CHANNELS = 500
CHOICES = 50
APPROVALS = 5
BELONGINGS = 200
TNS_PER_SERVER = 1_000
GMS = 25
TN_SIZE = 100

COUNTERS = 20
STORY = 2_000
PROJECTS_PER_CHARACTER = 25
CALLED_PLAYERS = 25
CALL_RESULTS = 50

BATTLES = 1_000
ENDING_RECORDS = 5 * BATTLES
"""Endings may take a server past its bound, so a campaign's file may pass it by this many."""

PICTURES_PER_PLAYER = 25
PICTURES_PER_SERVER = 250
PICTURE_BYTES = 12 * 1024
PICTURE_UPLOAD_BYTES = 10 * 1024 * 1024

UPLOAD_BYTES = 2 * 1024 * 1024
CAMPAIGN_BYTES = 25 * 1024 * 1024
FILE_SECONDS = 8
FILE_SECONDS_PER_MB = 2
FILE_SECONDS_AT_MOST = 60
FILES_QUEUED = 12
FILES_QUEUED_PER_SERVER = 3
WORKER_MEGABYTES = 512
WORKER_IDLE_SECONDS = 60
COMMANDS_PER_WINDOW = 30
WINDOW_SECONDS = 10
RETENTION_DAYS = 30
PENDING_LIFE = timedelta(days=30)
NOTICE = timedelta(days=7)
"""How long before something that waits expires those concerned are told."""
REMIND_HOURS = 14 * 24
BUTTON_LIFE = timedelta(days=100)
"""How long a check, an attack, a call or a roll can be taken further by its buttons."""
