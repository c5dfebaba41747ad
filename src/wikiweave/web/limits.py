"""How much one request may ask for."""

from typing import Annotated

from annotated_types import Len

from wikiweave.sections.labels.judgements import MAX_TITLE_CHARACTERS

MAX_BODY_BYTES = 1 << 20
# A form spends up to nine bytes on a Japanese character.
MAX_TEXT_CHARACTERS = 100_000
MAX_TITLES = 500
MAX_ARTICLES = 50
# A pasted list of titles travels in the address, where a character can take nine.
MAX_PASTED_CHARACTERS = 6_000
MAX_WORKLIST_ARTICLES = 25_000
MAX_ID = 1 << 63
MAX_SUBJECTS = 1_000
SLOW_REQUESTS_AT_ONCE = 16
REQUESTS_A_MINUTE = 1_200
REQUESTS_A_MINUTE_ON_LOOPBACK = 1_200_000

Title = Annotated[str, Len(0, MAX_TITLE_CHARACTERS)]
TitleOrAddress = Annotated[str, Len(0, 1_000)]
