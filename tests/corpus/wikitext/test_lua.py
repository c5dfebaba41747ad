import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua51 import LuaError, LuaRuntime

from tests.corpus.wikitext.wiki import parser_with, text_of
from tests.dumps import dump_xml, page, write
from wikiweave.corpus.wikitext.expansion.lua import sandbox, strings

OTHERS = {
    "Wrap": "{{#invoke:M|f|own| n = 7 }}",
    "Pair": "{{{1}}} and {{{b}}}",
    "Module:Data": "return {depth = 4, 'first'}",
}
# MediaWiki gives the same, as the last test checks.
EXPRESSIONS = {
    "frame.args[1] .. frame.args.n .. frame:getParent().args[1]": "own7outer",
    "(function() local n = 0 for _ in pairs(frame.args) do n = n + 1 end return n end)()": "2",
    "frame:expandTemplate{title = 'Pair', args = {'x', b = 2}}": "x and 2",
    "frame:preprocess('{{{1}}} {{uc:a}}') .. frame:callParserFunction('padleft', 5, 2)": "own A05",
    "mw.loadData('Module:Data').depth .. require('Module:Data')[1]": "4first",
    "mw.ustring.len('žēl') .. mw.ustring.upper(mw.ustring.sub('ažēl', 2, -2))": "3ŽĒ",
    "(mw.ustring.gsub('ēka, ūpe', '(%a)(%a*)', '%2%1'))": "kaē, peū",
    "table.concat({mw.ustring.find('a(ē(b))c', '()%b()')}, ' ')": "2 7 2",
    "(string.gsub(('ab '):rep(900), '^%s*(.-)%s*$', function(s) return #s end))": "2699",
    "mw.text.listToText(mw.text.split('a, b,c', ',%s*')) .. mw.text.trim(' d ')": "a, b and cd",
    "tostring(mw.html.create('b'):css('color', 'red'):tag('i'):wikitext('x'):done())": "x",
    "mw.title.getCurrentTitle().text .. tostring(mw.title.new('Template:Pair').exists)": "Orntrue",
    "mw.getContentLanguage():formatNum(1234.5)": "1,234.5",
    "mw.language.new('fr'):formatDate('F', '2001-08-01')": "août",
    "mw.text.jsonDecode('{\"a\": [5, 6]}').a[2] .. os.date('!%Y', 86400 * 366)": "61971",
    "select(2, pcall(error, 'caught', 0)) .. require('bit32').band(12, 10)": "caught8",
}
ATTACKS = {
    "loop": ("while true do end", "too slow"),
    "caught loop": ("while true do pcall(function() while true do end end) end", "too slow"),
    "handler": ("xpcall(error, function() while true do end end)", "too slow"),
    "memory": ("local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e6) .. i end", "memory"),
    "caught memory": (
        "while true do pcall(function() local s = 'x' while true do s = s .. s end end) end",
        "memory",
    ),
    "repeat": ("return (''):rep(2^31 - 1)", "memory"),
    "backtracking": ("return ('a'):rep(5e4):find('.-.-.-.-(a)%1.-[bc]%1')", "too slow"),
    "sparse table": ("local t = {} table.insert(t, -2^31 + 1, 1)", "fails"),
    "recursion": ("return frame:preprocess('{{#invoke:M|f}}')", "too deep"),
    "stack": ("local function f() return 1 + f() end return f()", "fails"),
    "file": ("return io.open('/etc/hostname'):read()", "fails"),
    "command": ("return os.execute('true')", "fails"),
    "library": ("return require('io')", "fails"),
    "code": ("return loadstring('return 1')()", "fails"),
    "python": ("return python.eval('1')", "fails"),
    "internals": ("return debug.getregistry() or getfenv(0) or getmetatable('').__index", "fails"),
    "Wikidata": (
        "return select(2, pcall(function() return mw.wikibase.getEntity() end))",
        "mw.wikibase",
    ),
}


def module(body):
    return f"return {{f = function(frame) {body} end}}"


@pytest.mark.parametrize(("expression", "text"), EXPRESSIONS.items())
def test_a_module_has_scribuntos_library(expression, text, tmp_path):
    parser = parser_with(tmp_path, OTHERS | {"Module:M": module(f"return {expression}")})
    assert text_of(parser, "{{Wrap|outer}}") == text


@pytest.mark.parametrize(("body", "cause"), ATTACKS.values(), ids=list(ATTACKS))
def test_a_hostile_module_costs_one_call_and_is_counted(body, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_PAGE_INSTRUCTIONS", 10**7)
    monkeypatch.setattr(strings, "MATCH_SECONDS", 0.2)
    parser = parser_with(
        tmp_path, OTHERS | {"Module:M": module(body), "Module:Fine": module("return 'fine'")}
    )
    assert text_of(parser, "Before {{Wrap}} after.") == "Before after."
    ((counted, count),) = parser.templates.dropped.items()
    assert (counted.startswith("wrap ("), cause in counted, count) == (True, True, 1), counted
    assert text_of(parser, "It is {{#invoke:Fine|f}}.") == "It is fine."


def test_one_call_leaves_nothing_for_the_next(tmp_path):
    body = "seen = (seen or 0) + 1 local r = seen .. mw.text.trim(' a')"
    body += " mw.text.trim = nil return r"
    parser = parser_with(tmp_path, {"Module:M": module(body)})
    assert text_of(parser, "{{#invoke:M|f|1}} {{#invoke:M|f|2}}") == "1a 1a"


def test_a_module_cannot_forge_the_parsers_marks(tmp_path):
    parser = parser_with(tmp_path, {"Module:M": module(r"return 'a\1b\2c\255'")})
    assert text_of(parser, "{{#invoke:M|f}} [[d]]") == "abc\ufffd d"


ITEMS = [
    *"ab.()",
    "%a",
    "%S",
    "%d",
    "[ab]",
    "[^a ]",
    "[%d-]",
    "%b()",
    "%f[%w]",
    "%.",
    "%1",
    "$",
    "()",
]
PATTERNS = st.lists(
    st.tuples(st.sampled_from(ITEMS), st.sampled_from(["", "", *"*+-?"])), max_size=4
)
REAL_FIND = LuaRuntime(encoding=None).eval("function(...) return {string.find(...)} end")


@settings(max_examples=1500)
@given(st.text("ab 1().-", max_size=8), st.sampled_from(["", "^"]), PATTERNS)
def test_translated_patterns_match_as_luas_own_do(text, anchor, items):
    arguments = text.encode(), (anchor + "".join(map("".join, items))).encode()
    try:
        expected, found = (
            list(REAL_FIND(*arguments).values()),
            strings.find(*arguments, 1, False, False),
        )
    except (LuaError, ValueError):
        return  # Lua reports a malformed pattern only if matching reaches the fault.
    assert found[:-1] == expected


def test_scribunto_gives_the_same(mediawiki, tmp_path):
    from lxml import html

    functions = (f"f{n} = function(frame) return {e} end" for n, e in enumerate(EXPRESSIONS))
    pages = [
        page("Module:M", f"return {{{', '.join(functions)}}}", ns=828, model="Scribunto"),
        page("Module:Data", OTHERS["Module:Data"], ns=828, model="Scribunto"),
        page("Template:Pair", OTHERS["Pair"], ns=10),
        page("Template:Wrap", "{{#invoke:M|{{{f}}}|own| n = 7 }}", ns=10),
    ]
    mediawiki.import_dump("en", write(tmp_path / "dump.xml", dump_xml(pages)))
    mediawiki.save(
        "en", "Orn", "\n\n".join(f"{{{{Wrap|outer|f=f{n}}}}}" for n in range(len(EXPRESSIONS)))
    )
    paragraphs = html.fromstring(mediawiki.rendered("en", "Orn")["text"]).iter("p")
    assert [p.text_content().strip() for p in paragraphs] == list(EXPRESSIONS.values())
