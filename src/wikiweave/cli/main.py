"""The `wikiweave` command."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from wikiweave.cli import builds, cache, corpus, labels, links, run, sections, serve, tasks, vectors
from wikiweave.errors import InputError
from wikiweave.progress import log

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def _version() -> str:
    from importlib.metadata import version

    return version("wikiweave")


app = App(
    name="wikiweave",
    help="Lines up Wikipedia's languages. Start with `wikiweave run --sample -w WS`.",
    version=_version,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
app.command(run.run, sort_key=0)
app.command(corpus.fetch, sort_key=1)
app.command(corpus.build, sort_key=2)
app.command(corpus.parse, sort_key=3)
app.command(corpus.info, sort_key=4)
app.command(builds.publish, sort_key=5)
app.command(builds.remove, sort_key=5)
app.command(serve.serve, sort_key=6)
app.command(sections.app)
app.command(labels.app)
app.command(links.app)
app.command(tasks.app)
app.command(vectors.app)
app.command(cache.app)


class _StandardError(logging.Handler):
    """Looks stderr up for each line, because a progress bar swaps it while it is drawn."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr, flush=True)


def exit_status(arguments: Sequence[str]) -> int:
    log.handlers, log.propagate = [_StandardError()], False
    log.setLevel(logging.INFO)
    try:
        app(list(arguments), exit_on_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        if isinstance(error, UnusedCliTokensError):
            log.error('Put quotes around a title with spaces, as in "New York".')
        return BAD_INPUT
    except BrokenPipeError:
        # Or Python would report it again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except InputError as error:
        log.error("wikiweave: %s", error)
        return BAD_INPUT
    except OSError as error:
        log.error("wikiweave: %s. Check the path, its permissions and the free space.", error)
        return BAD_INPUT
    except KeyboardInterrupt:
        log.error("Interrupted. Repeat the command to resume.")
        return INTERRUPTED
    return 0


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(exit_status(sys.argv[1:]))
