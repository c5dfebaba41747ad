"""Parameters that several routes share."""

from typing import Annotated

from fastapi import Query

Source = Annotated[str, Query(alias="from", description="A wiki's code.")]
Target = Annotated[str, Query(alias="to", description="A wiki's code.")]
OptionalSource = Annotated[str | None, Query(alias="from", description="A wiki's code.")]
OptionalTarget = Annotated[str | None, Query(alias="to", description="A wiki's code.")]
Top = Annotated[int, Query(ge=1, le=100)]
