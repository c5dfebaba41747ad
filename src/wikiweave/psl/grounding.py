"""Turning rules and atoms into hinges.

Grounding is blocked: an open predicate has only the atoms that are listed, and a rule is not
grounded where it would need another. So its cost follows the candidates, not all constants.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from wikiweave.errors import InputError
from wikiweave.psl.energy import Energy, Values
from wikiweave.psl.rules import Rule

ROWS_PER_BATCH = 1 << 20


@dataclass(frozen=True)
class Atoms:
    """All atoms of one predicate."""

    arguments: NDArray[np.integer]
    """A row of constants for each atom. No row is repeated."""
    values: NDArray[np.floating]
    """From 0 to 1, or NaN for an atom to infer."""
    is_open: bool
    """An unlisted atom of a closed predicate is false. One of an open predicate does not exist."""

    @classmethod
    def observed(cls, arguments: NDArray[np.integer], values: NDArray[np.floating]) -> "Atoms":
        return cls(arguments, values, is_open=False)

    @classmethod
    def unknown(cls, arguments: NDArray[np.integer]) -> "Atoms":
        return cls(arguments, np.full(len(arguments), np.nan), is_open=True)


@dataclass(frozen=True)
class Grounding:
    energy: Energy
    atoms: Mapping[str, Atoms]
    columns: Mapping[str, NDArray[np.int32]]
    """Each atom's variable in the energy, or -1 if its value was given."""

    def values_of(self, predicate: str, solution: Values) -> Values:
        given, columns = self.atoms[predicate].values, self.columns[predicate]
        return np.where(columns < 0, given, np.append(solution, np.nan)[columns])


def ground(rules: Sequence[Rule], atoms: Mapping[str, Atoms]) -> Grounding:
    columns, variables = {}, 0
    for name, listed in atoms.items():
        if ((listed.values < 0) | (listed.values > 1)).any():
            raise InputError(f"{name} has a value outside 0 to 1. Scale its values.")
        is_free = np.isnan(listed.values)
        columns[name] = np.where(is_free, variables - 1 + is_free.cumsum(), -1).astype(np.int32)
        variables += int(is_free.sum())
    matrices, offsets = [sparse.csr_array((0, variables))], [np.zeros(0)]
    rule_numbers = [np.zeros(0, np.int32)]
    # One thread keeps the order of the rows, and so the rounding, the same in every run.
    with duckdb.connect(config={"threads": 1}) as database:
        database.execute("SET enable_progress_bar = false")
        tables = {name: f"atoms{number}" for number, name in enumerate(atoms)}
        for name, listed in atoms.items():
            constants = {f"c{at}": column for at, column in enumerate(listed.arguments.T)}
            table = pa.table({"atom": np.arange(len(listed.values), dtype=np.int32), **constants})
            database.from_arrow(table).to_table(tables[name])
        for number, rule in enumerate(rules):
            result = database.sql(_join_sql(rule, atoms, tables))
            for rows in _atom_rows(result.to_arrow_reader(ROWS_PER_BATCH)):
                matrix, offset = _hinges(rule, rows, atoms, columns, variables)
                matrices.append(matrix)
                offsets.append(offset)
                rule_numbers.append(np.full(len(offset), number, np.int32))
    energy = Energy(
        sparse.vstack(matrices, format="csr"),
        np.concatenate(offsets),
        np.concatenate(rule_numbers),
        np.array([rule.weight for rule in rules], np.float64),
        np.array([rule.squared for rule in rules], np.bool_),
    )
    return Grounding(energy, atoms, columns)


def _join_sql(rule: Rule, atoms: Mapping[str, Atoms], tables: Mapping[str, str]) -> str:
    """Return a query with a row per grounding and a column per literal. It has no user's names."""
    terms = rule.terms
    for literal, _ in terms:
        listed = atoms.get(literal.predicate)
        if listed is None or listed.arguments.shape[1] != len(literal.variables):
            raise InputError(f"`{rule}`: no atoms like {literal} were given. Check its spelling.")
    # A closed atom that is missing is false, which can violate a rule only where its sign is -1.
    is_optional = [sign < 0 and not atoms[literal.predicate].is_open for literal, sign in terms]
    bound: dict[str, str] = {}
    joins = []
    for at in sorted(range(len(terms)), key=is_optional.__getitem__):
        literal, conditions = terms[at][0], ["TRUE"]
        for place, variable in enumerate(literal.variables):
            if variable in bound:
                conditions.append(f"t{at}.c{place} = {bound[variable]}")
            elif is_optional[at]:
                raise InputError(
                    f"`{rule}`: {variable} could be any constant. Use it in an atom of the body."
                )
            else:
                bound[variable] = f"t{at}.c{place}"
        join = "LEFT JOIN" if is_optional[at] else "JOIN"
        joins.append(f"{join} {tables[literal.predicate]} t{at} ON {' AND '.join(conditions)}")
    selected = ", ".join(f"COALESCE(t{at}.atom, -1)" for at in range(len(terms)))
    distinct = " AND ".join(["TRUE", *(f"{bound[a]} <> {bound[b]}" for a, b in rule.distinct)])
    return f"SELECT {selected} FROM (SELECT 1) {' '.join(joins)} WHERE {distinct}"


def _atom_rows(batches: Iterator[pa.RecordBatch]) -> Iterator[list[NDArray[Any]]]:
    return ([column.to_numpy() for column in batch.columns] for batch in batches)


def _hinges(
    rule: Rule,
    rows: list[NDArray[Any]],
    atoms: Mapping[str, Atoms],
    columns: Mapping[str, NDArray[np.int32]],
    variables: int,
) -> tuple[sparse.csr_array, Values]:
    """Return the Łukasiewicz hinges of the groundings that some value of a variable violates."""
    signs = np.array([sign for _, sign in rule.terms], np.float64)
    offsets = np.full(len(rows[0]), 1.0 - (signs > 0).sum())
    used = np.empty((len(offsets), len(rows)), np.int32)
    for at, (literal, sign) in enumerate(rule.terms):
        given = np.append(np.nan_to_num(atoms[literal.predicate].values), 0)
        offsets += sign * given[rows[at]]
        used[:, at] = np.append(columns[literal.predicate], -1)[rows[at]]
    is_free = used >= 0
    matters = is_free.any(axis=1) & (offsets + is_free[:, signs > 0].sum(axis=1) > 0)
    used, is_free = used[matters], is_free[matters]
    starts = np.append(0, is_free.sum(axis=1).cumsum()).astype(np.int32)
    entries = np.broadcast_to(signs, used.shape)[is_free], used[is_free], starts
    matrix = sparse.csr_array(entries, shape=(len(used), variables))
    matrix.sum_duplicates()
    return matrix, offsets[matters]
