import csv
import io

import pytest

import wikiweave
from tests.dumps import write, write_concepts, write_dump
from wikiweave.sections.worklist import stored

HISTORY = "==History==\nCount Tarvik came in {}.\n"
CLIMATE = "==Climate==\nIt was {} degrees. "
GERMAN = "==Geschichte==\nGraf Tarvik kam {}.\n==Klima==\nEs waren {} Grad.\n"
REFERENCES = "==References==\n<references/>"
ODD_TITLE = "=1+1 O'Hara"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """In German, three articles lack their climate. One has its heading, and one lacks more."""
    folder = tmp_path_factory.mktemp("worklist")
    english = {f"A{n}": HISTORY.format(1800 + n) + CLIMATE.format(20 + n) for n in range(12)}
    german = {f"A{n}": GERMAN.format(1800 + n, 20 + n) for n in range(12)}
    english["A0"] += "Snow lies long. " * 40 + "\n==Zzyzx [[x|{y}]]==\nA rare thing stands here.\n"
    english["A1"] += "Rain falls. " * 10
    english = {title: f"[[Otter]]\n{text}\n{REFERENCES}" for title, text in english.items()}
    for n, category in enumerate(["Große Seen", "Städte", "Große_Seen|B"]):
        german[f"A{n}"] = f"==Geschichte==\nGraf Tarvik kam {1800 + n}.\n[[kategorie:{category}]]"
    german["A1"] += "\n==Klima==\n"
    german[ODD_TITLE] = german.pop("A2")
    rows = [
        f"C{n} {lang} A{n}" for n in range(12) for lang in ("en", "de") if (n, lang) != (2, "de")
    ]
    unwritten = "O en Otter", "V en Vole", "D en May_1"
    concepts = write_concepts(folder, *rows, f"C2 de {ODD_TITLE}", *unwritten)
    dumps = write_dump(folder, english), write_dump(folder, german, "de")
    wikiweave.run([*dumps, concepts], folder / "ws", encoder="none", jobs=1)
    return folder / "ws"


@pytest.fixture
def worklist(cli, root):
    return lambda *more: cli("sections", "worklist", "--lang", "de", "-w", root, "--jobs", 1, *more)


def articles(printed):
    return [entry["article"] for entry in printed.json_lines]


def test_articles_are_ranked_by_the_content_that_they_lack(worklist):
    first, *others = worklist("--json").json_lines
    assert [entry["article"] for entry in (first, *others)] == ["A0", "A1", ODD_TITLE]
    assert first["missing"] == [
        {"title": "Klima", "languages": {"en": "Climate"}, "words": 124, "empty": False}
    ]
    assert [section["languages"] for section in first["unnamed"]] == [{"en": "Zzyzx {y}"}]
    assert (first["words"], first["versions"]) == (129, {"en": {"title": "A0", "words": 135}})
    assert articles(worklist("--json", "--top", 1)) == ["A0"]


@pytest.mark.parametrize(
    "category",
    [
        "Große Seen",
        "kategorie:große_seen",
        "https://de.wikipedia.org/wiki/Category:Gro%C3%9Fe_Seen",
    ],
)
def test_a_category_may_be_typed_in_any_way(category, worklist):
    assert articles(worklist("--json", "--category", category)) == ["A0", ODD_TITLE]


def test_titles_and_sections_filter_it(worklist, tmp_path):
    listed = write(tmp_path / "titles.txt", "\ufeffa1\r\n\r\n[[A5]]\r\nNo such\r\n")
    printed = worklist("--json", "--titles", listed)
    assert (articles(printed), "'No such'" in printed.err) == (["A1"], True)
    assert articles(worklist("--json", "--section", "zzyzx {Y}")) == ["A0"]
    for name in ("klima", "Climate"):
        entries = worklist("--json", "--section", name).json_lines
        assert [(len(e["missing"]), e["unnamed"]) for e in entries] == [(1, [])] * 3
    assert articles(worklist("--json", "--titles", listed, "--category", "Große Seen")) == []


@pytest.mark.parametrize("line", ["* [[A1|One]] – Anna", "2. A1", '"A1"', "A1,Anna", "- A1\tAnna"])
def test_a_title_may_stand_in_a_list_or_a_table(line, worklist, tmp_path):
    printed = worklist("--json", "--titles", write(tmp_path / "titles.txt", f"{line}\nA5\n"))
    assert (articles(printed), "nothing missing (1)" in printed.err) == (["A1"], True)


def test_a_bare_heading_is_work_too(worklist, root):
    (_, entry, _) = worklist("--json", "--from", "EN").json_lines
    assert [(section["title"], section["empty"]) for section in entry["missing"]] == [
        ("Klima", True)
    ]
    present = wikiweave.compare_sections("A1", "en", "de", root).present
    assert {section.target: section.empty for section in present} == {
        "Geschichte": False,
        "Klima": True,
    }


def test_mistakes_are_named(worklist):
    assert worklist("--section", "Climat").is_refusal("No section", "'Climate'")
    assert worklist("--category", "Stadte").is_refusal("'Städte'")
    assert worklist("--from", "fr").is_refusal("'fr'")
    assert worklist("--category", "Seen").is_refusal("No article", "'Große Seen'")
    assert worklist("--json", "--format", "csv").is_refusal("--json", "--format csv")
    assert worklist("--unwritten", "--section", "Klima").is_refusal("--unwritten")
    assert worklist("--top", 0).is_refusal("at least 1")


def test_titles_stay_text_in_a_spreadsheet_and_on_a_page(worklist):
    rows = list(csv.DictReader(io.StringIO(worklist("--format", "csv").out)))
    assert [row["article"] for row in rows] == ["A0", "A1", f"'{ODD_TITLE}"]
    assert (rows[1]["missing"], rows[1]["versions"]) == ("Klima (empty, 24)", "en: A1 (30)")
    table = worklist("--format", "wikitable").out
    assert "[[:en:A0#Climate|Klima (124)]] || [[:en:A0|en: Zzyzx &#123;y&#125; (5)]]" in table


def test_the_subjects_that_the_wiki_lacks_come_most_linked_first(worklist):
    assert worklist("--unwritten", "--json").json_lines == [
        {"concept": "O", "versions": {"en": "Otter"}, "links": 12},
        {"concept": "V", "versions": {"en": "Vole"}, "links": 0},
        {"concept": "D", "versions": {"en": "May 1"}, "links": 0},
    ]
    assert "[[:en:Otter|en: Otter]]" in worklist("--unwritten", "--format", "wikitable").out


def test_an_interrupted_worklist_resumes_and_a_damaged_one_is_made_again(
    root, tmp_path, monkeypatch
):
    monkeypatch.setenv("WIKIWEAVE_CACHE", str(tmp_path))
    monkeypatch.setattr(stored, "ARTICLES_PER_PART", 4)
    compared, entry = [], stored._entry

    def stopping_once(advisor, own, *others):
        compared.append(own.title)
        if len(compared) == 6:
            raise KeyboardInterrupt
        return entry(advisor, own, *others)

    monkeypatch.setattr(stored, "_entry", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        wikiweave.section_worklist("de", root, jobs=1)
    entries = wikiweave.section_worklist("de", root, jobs=1)
    assert (len(entries), len(compared)) == (3, 6 + 8)
    part = next(tmp_path.glob("worklists-1/de/*/part-00000.parquet"))
    part.write_bytes(part.read_bytes()[::-1])
    assert wikiweave.section_worklist("de", root, jobs=1) == entries
    assert len(compared) == 6 + 8 + 4
