"""The largest input that is accepted, each set well above real use."""

from datetime import date

NAME = 100
TITLE = 200
LINK = 500
STORY = 50_000
REQUEST_KEY = 200
API_PAGE = 1000
SHIPS_AT_ONCE = 10_000
PASSWORD = 1000
TOKENS = 1000
INVITATIONS = 200
INVITATION_DAYS = 90
INVITATION_PLACES = 1000
ERAS = 100
FIRST_DAY = date(1900, 1, 1)
LAST_DAY = date(3999, 12, 31)
