"""The package's Jinja templates. In a page, every value is escaped."""

from collections.abc import Callable, Mapping
from typing import Any

import jinja2


def render(name: str, filters: Mapping[str, Callable[[Any], str]], /, **values: Any) -> str:
    """`name` is a path inside the package."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("wikiweave", "."),
        autoescape=".html" in name,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"count": "{:,}".format, **filters}
    return templates.get_template(name).render(values)
