"""The names of concepts, which make the concept table a dictionary."""

import zlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.languages import title_key
from wikiweave.sections.evidence.terms import TERMS, term_lists, term_matrix, title_terms
from wikiweave.vectors.groups import Values

MAX_WORDS = 4
MIN_LINKS_OF_ANCHOR = 2
# How surely a name means its concept: a title, one with a qualifier, and a redirect or an anchor.
TITLE, QUALIFIED, ALIAS = 1.0, 0.5, 0.25
PROBES = 64
MIN_PROBES = 24
NAME_SCHEMA = pa.schema(
    {"concept": pa.string(), "key": pa.string(), "weight": pa.float32(), "terms": TERMS}
)
NAME_PAIR_SCHEMA = pa.schema(
    {"key_a": pa.string(), "key_b": pa.string(), "weight": pa.float32(), "is_probe": pa.bool_()}
)
_QUALIFIER = r" \([^()]*\)$"
_DIGIT = r"\p{Nd}"


def name_rows(concepts: pa.Array, names: pa.Array, weight: float) -> pa.RecordBatch:
    """Of concepts' names, those that could be a section's title, or teach its words."""
    bare = pc.replace_substring_regex(names, _QUALIFIER, "")
    weights = pc.if_else(pc.equal(bare, names), weight, min(weight, QUALIFIED)).cast(pa.float32())
    is_short = pc.and_not(
        pc.less_equal(pc.count_substring(bare, " "), MAX_WORDS - 1),
        pc.match_substring_regex(bare, _DIGIT),
    )
    rows = pa.record_batch([concepts, bare, weights], NAME_SCHEMA.names[:3])
    rows = rows.filter(pc.and_(is_short, concepts.is_valid()))
    keys = pa.array(list(map(title_key, rows["key"].to_pylist())), pa.string())
    terms = title_terms(keys)
    named = pa.record_batch(
        [rows["concept"], keys, rows["weight"], term_lists(terms)], schema=NAME_SCHEMA
    )
    return named.filter(np.isin(np.diff(terms.indptr), range(1, MAX_WORDS + 1)))


def anchor_names(links: pa.Table) -> pa.RecordBatch:
    """From `target_concept` and `anchor`: the anchors that mostly lead to one concept."""
    counts = (
        links.drop_null()
        .group_by(links.column_names, use_threads=False)
        .aggregate([([], "count_all")])
    )
    anchors = np.asarray(counts["anchor"].combine_chunks().dictionary_encode().indices, np.int64)
    count = np.asarray(counts["count_all"])
    is_usual = (count >= MIN_LINKS_OF_ANCHOR) & (2 * count > np.bincount(anchors, count)[anchors])
    usual = counts.filter(is_usual).sort_by("anchor")
    return name_rows(
        usual["target_concept"].combine_chunks(), usual["anchor"].combine_chunks(), ALIAS
    )


def joined_names(first: pa.Table, second: pa.Table) -> pa.Table:
    """Pairs of one concept's names, but not of two aliases, with columns `_a` and `_b`."""
    a, b = _numbered(first, "a"), _numbered(second, "b")
    pairs = a.join(b, "concept", join_type="inner", use_threads=False)
    pairs = pairs.filter((pc.field("weight_a") > ALIAS) | (pc.field("weight_b") > ALIAS))
    pairs = pairs.sort_by([("row_a", "ascending"), ("row_b", "ascending")])
    sides = {"a": first.take(pairs["row_a"]), "b": second.take(pairs["row_b"])}
    columns = {f"{name}_{side}": sides[side][name] for side in sides for name in ("key", "terms")}
    return pa.table(columns | {"weight": pc.min_element_wise(pairs["weight_a"], pairs["weight_b"])})


def title_name_pairs(joined: pa.Table, keys_a: pa.Array, keys_b: pa.Array) -> pa.Table:
    """The pairs that have a section's title on either side, and the probes for an encoder."""
    sides = ("a", keys_a), ("b", keys_b)
    titles = sum(1 * np.asarray(pc.is_in(joined[f"key_{side}"], keys)) for side, keys in sides)
    usual = sum(1 * _has_only_words_of(joined[f"terms_{side}"], keys) for side, keys in sides)
    is_probe = _probes(joined, np.asarray(titles + usual))
    pairs = joined.append_column("is_probe", pa.array(is_probe)).select(NAME_PAIR_SCHEMA.names)
    return pairs.filter(is_probe | (titles > 0))


def _numbered(names: pa.Table, side: str) -> pa.Table:
    """Each name once. Titles come first, and an anchor often repeats one."""
    rows = names.select(["concept", "key"]).append_column("row", pa.array(np.arange(len(names))))
    first = rows.group_by(["concept", "key"], use_threads=False).aggregate([("row", "min")])
    weights = names["weight"].take(first["row_min"])
    return pa.table(
        {"concept": first["concept"], f"row_{side}": first["row_min"], f"weight_{side}": weights}
    )


def _has_only_words_of(terms: pa.ChunkedArray, keys: pa.Array) -> Values:
    names = term_matrix(terms)
    is_known = np.zeros(names.shape[1], np.bool_)
    is_known[title_terms(keys).indices] = True
    return np.asarray(names @ ~is_known == 0)


def _probes(joined: pa.Table, likeness: Values) -> Values:
    """The pairs that are most like section titles. Any encoder can match a name with itself."""
    is_probe = np.zeros(len(joined), np.bool_)
    plain = np.flatnonzero(np.asarray(joined["weight"]) == TITLE)
    rows = plain[np.argsort(-likeness[plain], kind="stable")[: 20 * PROBES]]
    keys = zip(*(joined[side].take(rows).to_pylist() for side in ("key_a", "key_b")), strict=True)
    drawn = sorted(
        (-likeness[row], zlib.crc32(a.encode()), row)
        for row, (a, b) in zip(rows, keys, strict=True)
        if not set(a.split()) & set(b.split())
    )
    count = np.clip(sum(unlikeness < 0 for unlikeness, *_ in drawn), MIN_PROBES, PROBES)
    is_probe[[row for *_, row in drawn[:count]]] = True
    return is_probe
