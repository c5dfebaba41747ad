"""The package's Jinja templates. In a page, every value is escaped."""

from collections.abc import Callable, Mapping
from typing import Any

import jinja2


def render(name: str, filters: Mapping[str, Callable[[Any], str]], /, **values: Any) -> str:
    """Return the rendered template. `name` is a path inside the package."""
    return environment(filters).get_template(name).render(values)


def environment(filters: Mapping[str, Callable[..., Any]]) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("wikiweave", "."),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"count": "{:,}".format, **filters}
    return templates
