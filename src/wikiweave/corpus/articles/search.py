"""Finding titles by parts of them, typed in any order and letter case, and without accents."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc


class TitleSearch:
    def __init__(self, titles: pa.ChunkedArray) -> None:
        self._titles = pa.table({"title": titles, "plain": _plain(titles)})

    def holding(self, text: str) -> pa.ChunkedArray:
        """Return the titles that contain every word of the text, in their original order."""
        found, words = self._titles, _plain(text).as_py().replace("_", " ").split()
        # The longest word leaves the fewest titles to look through. A comma inverts a name.
        for word in sorted({word.strip(",") or word for word in words}, key=len, reverse=True):
            found = found.filter(pc.match_substring(found["plain"], word))
        return found["title"]


def _plain(texts: Any) -> Any:
    decomposed = pc.utf8_normalize(pc.utf8_lower(texts), "NFD")
    return pc.replace_substring_regex(decomposed, "[\\x{300}-\\x{36f}]", "")
