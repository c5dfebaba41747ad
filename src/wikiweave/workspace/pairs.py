"""Pairs of a workspace's languages, and the names of their shards."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from pathlib import Path

from wikiweave.errors import InputError, first_few
from wikiweave.languages import wiki_code
from wikiweave.workspace.folder import Workspace

Pair = tuple[str, str]


def pair_name(first: str, second: str) -> str:
    return f"{first}.{second}"


def pair_of(shard: str) -> Pair:
    first, _, second = shard.partition(".")
    return first, second


def languages_of(pairs: Iterable[Pair]) -> list[str]:
    return sorted({lang for pair in pairs for lang in pair})


def unordered(pairs: Iterable[Pair]) -> list[Pair]:
    """Each pair once, with its codes in alphabetical order."""
    return sorted({(min(pair), max(pair)) for pair in pairs})


def all_pairs(languages: Sequence[str]) -> list[Pair]:
    return list(permutations(languages, 2))


def require_two_wikis(ws: Workspace) -> None:
    if len(ws.languages) < 2:
        raise InputError(
            f"{ws.root}: holds only {ws.languages[0]}, and aligning needs two languages. "
            "Add another wiki's dump with `wikiweave build`."
        )


def chosen_pairs(ws: Workspace, named: str | Sequence[str] | None) -> list[Pair]:
    """The pairs that are named, or else all."""
    require_two_wikis(ws)
    return named_pairs(named, ws.languages, ws.root) if named else all_pairs(ws.languages)


def named_pairs(named: str | Sequence[str], languages: Sequence[str], root: Path) -> list[Pair]:
    """The pairs of all the names. Refuses a name that is neither a hub nor a pair."""
    pairs: set[Pair] = set()
    for name in named.split(",") if isinstance(named, str) else named:
        if not isinstance(name, str):
            raise InputError(f"{name!r} is not the name of a pair. Write it as in 'en-es'.")
        if not (found := pairs_named(name, languages)) and _hub(name) not in languages:
            raise InputError(
                f"{root}: has no pair {name!r}. Join two of {first_few(languages, 20)}, "
                f"as in {'-'.join(languages[:2])}."
            )
        pairs.update(found)
    return sorted(pairs)


def pairs_named(name: str, languages: Sequence[str]) -> list[Pair]:
    """Both directions of a pair such as `en-es`, or of all the pairs of a hub such as `en`."""
    if (hub := _hub(name)) in languages:
        return [pair for pair in all_pairs(languages) if hub in pair]
    # Codes hold hyphens too, as in zh-yue-en.
    cuts = [at for at, character in enumerate(name) if character in "-:"]
    splits = [(wiki_code(name[:at]), wiki_code(name[at + 1 :])) for at in cuts]
    known = [(a, b) for a, b in splits if a != b and {a, b} <= set(languages)]
    return [known[0], known[0][::-1]] if known else []


def _hub(name: str) -> str:
    return wiki_code(name.strip("*-: "))
