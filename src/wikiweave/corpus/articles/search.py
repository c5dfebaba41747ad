"""Finding titles by a part of them, typed in any letter case and without accents."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc


class TitleSearch:
    def __init__(self, titles: pa.ChunkedArray) -> None:
        self._titles, self._plain = titles, _plain(titles)

    def holding(self, text: str) -> pa.ChunkedArray:
        """Return the titles that contain the text, in their original order."""
        return self._titles.filter(pc.match_substring(self._plain, _plain(text).as_py()))


def _plain(texts: Any) -> Any:
    decomposed = pc.utf8_normalize(pc.utf8_lower(texts), "NFD")
    return pc.replace_substring_regex(decomposed, "[\\x{300}-\\x{36f}]", "")
