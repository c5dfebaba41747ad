import pytest

import wikiweave
from tests.dumps import write
from tests.sections.wikis import write_labels
from wikiweave.sections.labels.files import answers_of, read_label_file

APP = "source_lang\tsource_title\tdestination_language\tdestination_title\tuser_session_key\n"
FILES = {
    "a spreadsheet's": "\ufeffMine,,,\r\n,,,\r\nSOURCE LANG,Source Title,Target-Lang,target_title"
    "\r\nenwiki,LIFE,ES,vida\r\n\r\nen, Life ,eswiki,Biografía\r\nen,life,es,Vida\r\n",
    "the labelling app's": APP
    + 'en\tLife\tes\t["Vida", "Biograf\\u00eda"]\tk\nen\tPlot\tes\t[]\tk',
    "the app's, quoted": APP + 'en\tLife\tes\t"[""Vida"", ""Biografía""]"\tk\n',
}


@pytest.mark.parametrize("text", FILES.values(), ids=list(FILES))
def test_label_files_are_read_as_people_save_them(tmp_path, text):
    labels = read_label_file(write(tmp_path / "labels.txt", text))
    assert answers_of(labels) == {("en", "es"): {"life": {"vida", "biografía"}}}
    assert len(labels) == 2


def test_bad_label_files_name_their_fault(tmp_path):
    with pytest.raises(wikiweave.InputError, match="line 2: its list of titles is cut off"):
        read_label_file(write(tmp_path / "app.tsv", APP + 'en\tLife\tes\t["Vida\tk'))
    with pytest.raises(wikiweave.InputError, match="line 2: holds a control character"):
        read_label_file(write_labels(tmp_path, "en;Life;es;\x1b[32mVida"))
    with pytest.raises(wikiweave.InputError, match="line 2: 'english' is not a language code"):
        read_label_file(write_labels(tmp_path, "English;Life;es;Vida"))
    with pytest.raises(wikiweave.InputError, match="lacks target_lang"):
        read_label_file(write(tmp_path / "a.csv", "source_lang,source_title,target_title\nen,a,b"))
