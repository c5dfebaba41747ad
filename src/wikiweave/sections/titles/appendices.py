"""The role of an appendix, such as references or see also, from a list of each wiki's titles."""

import tomllib
from functools import cache
from pathlib import Path

from wikiweave.languages import title_key


@cache
def appendix_roles(lang: str) -> dict[str, set[str]]:
    """Roles by the key of a title. Empty for a wiki that is not listed."""
    roles: dict[str, set[str]] = {}
    for role, titles in _listed().get("en" if lang == "simple" else lang, {}).items():
        for title in titles:
            roles.setdefault(title_key(title), set()).add(role)
    return roles


def roles_of(lang: str, title: str) -> set[str]:
    return appendix_roles(lang).get(title_key(title), set())


@cache
def _listed() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
