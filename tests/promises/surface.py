"""What programs may rely on, one fact a line: whatever both exists and is shown to users.

Run this with a workspace to pin new facts.
"""

import dataclasses
import inspect
import re
import sys
from functools import reduce
from pathlib import Path
from typing import Literal, get_args, get_origin

import wikiweave
from tests.promises import documented
from wikiweave.cli.main import app

PINNED = Path(__file__).with_name("surface.txt")
# Where each class's settings are listed, and whether with their defaults.
SETTINGS = {"TrainConfig": ("links.md", "Settings", True), "Recipe": ("tasks.md", "Recipes", False)}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def current(workspace):
    words, routes = documented.all_code_words(), _routes(wikiweave.create_app(workspace))
    return {*_calls(words), *_settings(words), *_classes(), *_commands(app, "wikiweave"), *routes}


def _public(dotted_name):
    return reduce(lambda owner, name: getattr(owner, name, None), dotted_name.split("."), wikiweave)


def _calls(words):
    for name, listed in documented.signatures().items():
        if (function := _public(name)) is None:
            continue
        parameters = [
            p for p in inspect.signature(function).parameters.values() if p.name != "self"
        ]
        required = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
        yield f"call {name} requires ({', '.join(required)})"
        for place, p in enumerate(parameters):
            if shown := re.search(rf"(?:^|[ *]){p.name}\b(=?)", listed):
                by_place = "" if p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD) else f" at {place}"
                yield f"call {name} takes {p.name}{by_place}{f' = {p.default!r}' * len(shown[1])}"
                yield from _shown_choices(name, p, words)


def _settings(words):
    for name, (page, section, with_defaults) in SETTINGS.items():
        listed = documented.settings(page, section)
        for p in inspect.signature(_public(name)).parameters.values():
            if p.name in listed:
                yield f"call {name} takes {p.name}{f' = {p.default!r}' if with_defaults else ''}"
                yield from _shown_choices(name, p, words)


def _shown_choices(name, parameter, words):
    choices = (choice for choice in _choices(parameter.annotation) if choice in words)
    return (f"call {name} takes {parameter.name} of {choice}" for choice in choices)


def _choices(hint):
    if get_origin(hint) is Literal:
        return get_args(hint)
    return [choice for part in get_args(hint) for choice in _choices(part)]


def _classes():
    for name, shown in documented.classes().items():
        if (value := _public(name)) is None:
            continue
        yield f"class {name}"
        yield from (f"class {name} is {b.__name__}" for b in value.__mro__ if b.__name__ in shown)
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        members = {*(field.name for field in fields), *dir(value)}
        yield from (f"class {name} has {member}" for member in members & shown)


def _commands(group, name):
    """Those that `--help` shows."""
    for word in (word for word in group if not word.startswith("-") and group[word].show):
        command, called = group[word], f"{name} {word}"
        if command.default_command is None:
            yield from _commands(command, called)
            continue
        arguments = command.assemble_argument_collection(default_parameter=app.default_parameter)
        yield f"{called} requires ({', '.join(a.name for a in arguments if a.required)})"
        for argument in (argument for argument in arguments if argument.show):
            yield from (f"{called} {flag}" for flag in argument.names if flag.startswith("-"))
            yield from (f"{called} {argument.name} {c}" for c in _choices(argument.hint))


def _routes(application):
    described = application.openapi()
    schemas, classes = described["components"]["schemas"], documented.classes()
    failure_words = documented.code_words(documented.page("server.md", "Our routes").split("|")[0])

    def keys(schema, shown):
        """Dotted paths, so that the name of no class is pinned."""
        if "$ref" in schema:
            schema = schemas[schema["$ref"].rpartition("/")[2]]
        inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
        for part in (part for part in inner if isinstance(part, dict)):
            yield from keys(part, shown)
        for key, value in schema.get("properties", {}).items():
            if key in shown or key in classes.get(schema.get("title"), ()):
                yield key
                yield from (f"{key}.{path}" for path in keys(value, shown))

    def body_keys(body, shown):
        return keys(body.get("content", {}).get("application/json", {}).get("schema", {}), shown)

    for path, methods in described["paths"].items():
        for method, route in methods.items():
            if (shown := documented.route_words(method.upper(), path)) is None:
                continue
            called = f"route {method.upper()} {re.sub(r'{[^}]*}', '*', path)}"
            query = [p for p in route.get("parameters", []) if p["in"] == "query"]
            yield f"{called} requires ({', '.join(p['name'] for p in query if p['required'])})"
            taken = [*(p["name"] for p in query), *body_keys(route.get("requestBody", {}), shown)]
            yield from (f"{called} takes {name}" for name in taken if name in shown)
            for status, response in route["responses"].items():
                if status.startswith("2"):
                    yield from (f"{called} returns {key}" for key in body_keys(response, shown))
                else:
                    yield from (
                        f"route failure has {k}" for k in body_keys(response, failure_words)
                    )


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned() | current(sys.argv[1]))) + "\n", encoding="utf-8")
