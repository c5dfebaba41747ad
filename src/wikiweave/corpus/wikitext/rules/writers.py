"""The rules that no pattern can express, by the name that a table of rules gives them."""

from collections.abc import Callable, Mapping

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.rules import dates, italian_biography, lists, money, quantities

Writer = Callable[[Mapping[str, str], Site], str | None]

WRITERS: dict[str, Writer] = {
    "@convert": quantities.converted,
    "@value": quantities.uncertain_value,
    "@units": quantities.with_units,
    "@fraction": quantities.fraction,
    "@formula": quantities.formula,
    "@money": money.amount_in_currency,
    "@rupees": money.rupees,
    "@date-ymd": dates.year_first,
    "@date-dmy": dates.day_first,
    "@as-of": dates.as_of,
    "@items": lists.items,
    "@columns": lists.columns,
    "@italian-bio": italian_biography.first_sentence,
}
