import pytest

from tests.dumps import dump_xml, write

EXPORT, CLASSIC = "enwiki-2026-12-01-{}.xml", "enwiki-20261201-pages-articles{}"
RANGES = {
    "whole": (EXPORT, "p1p100 p101p200", None),
    "deleted pages between": (EXPORT, "p10p5000 p5090p9000", None),
    "a small wiki's late start": (EXPORT, "p1300p4000", None),
    "middle": (EXPORT, "p1p100 p201p300", "p101p200"),
    "first": (EXPORT, "p101p200 p201p300", "p1p100"),
    "small among large": (EXPORT, "p1p900000 p950001p2000000", "p900001p950000"),
    "a range of a numbered part": (
        CLASSIC,
        "1.xml-p1p100 2.xml-p101p200 2.xml-p301p400",
        "p201p300",
    ),
}
LISTS = {
    "last": (EXPORT, "SHA256SUMS", "p1p9", "p1p9 p10p19", "p10p19"),
    "sparse but whole": (EXPORT, "SHA256SUMS", "p1p9 p500p509", "p1p9 p500p509", None),
    "classic": (
        CLASSIC,
        "enwiki-20261201-sha1sums.txt",
        "1.xml-p1p9",
        "1.xml-p1p9 2.xml-p10p19",
        "2.xml",
    ),
}


def warnings(cli, folder, pattern, parts):
    for part in parts.split():
        write(folder / pattern.format(part), dump_xml({part: "a"}))
    printed = cli("parse", folder, "--jobs", 1)
    assert len(printed.json_lines) == len(parts.split())
    assert "skipped" not in printed.err
    return printed.err


@pytest.mark.parametrize(("pattern", "parts", "missing"), RANGES.values(), ids=list(RANGES))
def test_a_gap_in_the_page_ranges_is_reported(cli, tmp_path, pattern, parts, missing):
    printed = warnings(cli, tmp_path, pattern, parts)
    assert missing in printed if missing else "lack" not in printed


@pytest.mark.parametrize("case", LISTS.values(), ids=list(LISTS))
def test_checksums_say_which_parts_there_are(cli, tmp_path, case):
    pattern, name, parts, listed, missing = case
    names = [*map(pattern.format, listed.split()), "dewiki-2026-12-01-p1p5.xml"]
    write(tmp_path / name, "".join(f"{'a' * 64}  {name}.bz2\n" for name in names))
    printed = warnings(cli, tmp_path, pattern, parts)
    assert missing in printed if missing else "lack" not in printed
