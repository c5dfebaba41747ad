"""What programs may rely on, one fact a line. Run this with a workspace to pin new facts."""

import dataclasses
import inspect
import sys
from pathlib import Path
from typing import Literal, get_args, get_origin

import wikiweave
from wikiweave.cli.main import app

PINNED = Path(__file__).with_name("surface.txt")
MADE_BY_USERS = {"LinkSuggester", "Recipe", "TrainConfig"}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def current(workspace):
    return {*_python(), *_commands(app, "wikiweave"), *_routes(wikiweave.create_app(workspace))}


def _python():
    for name in wikiweave.__all__:
        value = getattr(wikiweave, name)
        if inspect.isfunction(value) or name in MADE_BY_USERS:
            yield from _arguments(name, value)
        if inspect.isclass(value):
            yield f"class {name}"
            yield from (f"class {name} is {b.__name__}" for b in value.__mro__[1:] if _is_named(b))
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            names = [field.name for field in fields] or getattr(value, "_fields", ())
            yield from (f"class {name} has {field}" for field in names)
    yield from _arguments("LinkSuggester.suggest", wikiweave.LinkSuggester.suggest)
    yield from _arguments("TrainConfig.from_preset", wikiweave.TrainConfig.from_preset)
    yield from _arguments("Article.to_json", wikiweave.Article.to_json)


def _is_named(base):
    return base.__name__ in wikiweave.__all__ or issubclass(base, Exception)


def _arguments(name, function):
    parameters = inspect.signature(function).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    yield f"call {name} requires ({', '.join(required)})"
    for place, p in enumerate(parameters):
        by_place = "" if p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD) else f" at {place}"
        default = "" if p.default is p.empty else f" = {p.default!r}"
        yield f"call {name} takes {p.name}{by_place}{default}"
        yield from (f"call {name} takes {p.name} of {c}" for c in _choices(p.annotation))


def _choices(hint):
    if get_origin(hint) is Literal:
        return get_args(hint)
    return [choice for part in get_args(hint) for choice in _choices(part)]


def _commands(group, name):
    for word in (word for word in group if not word.startswith("-")):
        command, called = group[word], f"{name} {word}"
        if command.default_command is None:
            yield from _commands(command, called)
            continue
        arguments = command.assemble_argument_collection(default_parameter=app.default_parameter)
        yield f"{called} requires ({', '.join(a.name for a in arguments if a.required)})"
        for argument in arguments:
            yield from (f"{called} {flag}" for flag in argument.names)
            yield from (f"{called} {argument.name} {c}" for c in _choices(argument.hint))


def _routes(application):
    described = application.openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            called, parameters = f"route {method.upper()} {path}", route.get("parameters", [])
            yield f"{called} requires ({', '.join(p['name'] for p in parameters if p['required'])})"
            yield from (f"{called} takes {p['name']}" for p in parameters)
    for name, schema in described["components"]["schemas"].items():
        yield from (f"json {name} has {key}" for key in schema.get("properties", ()))


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned() | current(sys.argv[1]))) + "\n", encoding="utf-8")
