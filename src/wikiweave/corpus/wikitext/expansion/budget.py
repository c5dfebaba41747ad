"""Limits on what one page's templates may cost, as a dump can hold anything.

Work is counted and not timed, so that a page is read alike on every machine.
"""

MAX_DEPTH = 100
"""MediaWiki's own limit."""
CALL_COST = 100
"""In characters, which are the unit of work."""
MAX_CALL_WORK = 10_000_000
MAX_PAGE_WORK = 40_000_000
MAX_PAGE_CHARACTERS = 4 << 20


class LimitError(Exception):
    """It ends an article's call, whatever that would catch. The message names the limit."""
