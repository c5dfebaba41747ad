"""Running a wiki's modules. They reach Python only through `ask`, with plain data."""

import time
from pathlib import Path
from typing import Any, NoReturn

from lupa.lua51 import LuaError, LuaRuntime

from wikiweave.corpus.wikitext.expansion.budget import MAX_DEPTH, LimitError
from wikiweave.corpus.wikitext.expansion.expander import Expander
from wikiweave.corpus.wikitext.expansion.frames import Frame, FunctionCall
from wikiweave.corpus.wikitext.expansion.library import MODULE_NAMESPACE
from wikiweave.corpus.wikitext.expansion.lua.services import NotInDumpError, WikiServices, as_text
from wikiweave.corpus.wikitext.expansion.lua.strings import STRING_SERVICES
from wikiweave.corpus.wikitext.expansion.unknown import UNKNOWN, is_unknown
from wikiweave.progress import log

MAX_PAGE_INSTRUCTIONS = 100_000_000
# For work inside single instructions, which the count cannot see.
MAX_PAGE_SECONDS = 5
MAX_MEMORY_BYTES = 50 << 20
MAX_NESTED_INVOKES = 20
PARTS = "limits", "strings", "builtins", "text", "html", "titles", "languages", "frames", "modules"


def _refuse(*_: object) -> NoReturn:
    raise AttributeError


class LuaModules:
    def __init__(self, expander: Expander) -> None:
        self._expander, self._wiki = expander, WikiServices(expander)
        self._services: dict[bytes, Any] = STRING_SERVICES | self._wiki.by_name
        self._stop: BaseException | None = None
        """What ended the running module, which `pcall` must not catch."""
        self._depth = self._ceiling = 0
        self._start()

    def _start(self) -> None:
        self._lua: Any = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            attribute_handlers=(_refuse, _refuse),
            unpack_returned_tuples=True,
            max_memory=0,
        )
        self._shared = self._lua.table_from({b"ask": self._ask, b"limitMemory": self._limit_memory})
        for part in PARTS:
            self._lua.execute(Path(__file__).with_name(f"{part}.lua").read_bytes(), self._shared)
        self.start_page()

    def start_page(self) -> None:
        self._instructions, self._seconds = MAX_PAGE_INSTRUCTIONS, float(MAX_PAGE_SECONDS)

    def invoke(self, call: FunctionCall) -> str:
        expander, function = self._expander, call.text(0)
        if is_unknown(call.first + function):
            return UNKNOWN
        name = expander.pages.name(call.first, MODULE_NAMESPACE)
        if name is None or not expander.pages.library.has(*name):
            return expander.unknown(f"Module:{call.first[:50]} is missing")
        if self._depth >= MAX_NESTED_INVOKES or call.frame.depth >= MAX_DEPTH:
            raise LimitError("modules are nested too deep")
        label, own = f"Module:{name.title}", Frame(expander, name, call.arguments[1:], call.frame)
        try:
            status, result = self._run(label.encode(), function.encode(), own, call.frame)
        except NotInDumpError as lacking:
            return expander.unknown(f"{label} needs {lacking}") if str(lacking) else UNKNOWN
        if status == b"limit":
            raise LimitError(f"{label} {result.decode()}")
        log.debug("%s: %s", label, result[:200])
        return as_text(result) if status == b"done" else expander.failed(f"{label} fails")

    def _run(
        self, module: bytes, function: bytes, own: Frame, parent: Frame
    ) -> tuple[bytes, bytes]:
        is_outermost, started, frames = self._depth == 0, time.process_time(), self._wiki.frames
        if is_outermost:
            if self._instructions <= 0 or self._seconds <= 0:
                return b"limit", b"comes after the page's time for modules is spent"
            self._ceiling = self._lua.get_memory_used() + MAX_MEMORY_BYTES
            self._shared[b"allow"](self._instructions, self._seconds)
        known, self._depth = len(frames), self._depth + 1
        try:
            numbers = map(self._wiki.numbered, (own, parent))
            outcome: tuple[bytes, bytes] = self._shared[b"invoke"](module, function, *numbers)
        except LuaError:
            outcome = b"limit", b"is too slow or too large"
        finally:
            self._limit_memory(False)
            self._depth -= 1
            del frames[known:]
            if is_outermost:
                self._finish(started)
        stop, self._stop = self._stop, None
        if stop:
            raise stop
        return outcome

    def _finish(self, started: float) -> None:
        instructions = self._shared[b"finish"]()
        seconds = self._seconds - (time.process_time() - started)
        # Compiled modules and their data are kept, until they are many.
        if self._lua.get_memory_used() > 2 * MAX_MEMORY_BYTES:
            self._start()
        self._instructions, self._seconds = instructions, seconds

    def _limit_memory(self, is_on: bool = True) -> None:
        """It is off while Python makes Lua values, as a failure there would crash the process."""
        self._lua.set_max_memory(self._ceiling if is_on else 0)

    def _ask(self, service: bytes, *arguments: Any) -> tuple[Any, ...]:
        """True and the results, False and a message, or None if the module must stop."""
        self._limit_memory(False)
        try:
            return True, *map(self._to_lua, self._services[service](*arguments))
        except (NotInDumpError, LimitError, RecursionError, MemoryError) as stop:
            self._stop = stop
        except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError) as error:
            return False, str(error).encode(errors="replace")[:200]
        except BaseException as stop:
            self._stop = stop
        return (None,)

    def _to_lua(self, value: Any) -> Any:
        if isinstance(value, str):
            return value.encode()
        if isinstance(value, list):
            return self._lua.table_from(list(map(self._to_lua, value)))
        if isinstance(value, dict):
            return self._lua.table_from(
                {self._to_lua(k): self._to_lua(v) for k, v in value.items()}
            )
        return value
