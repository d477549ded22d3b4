import pytest

from assistant.errors import InputError
from assistant.glossary import read_glossary
from tests.documents import examples

SAVED = [
    "term,translation\nmast,Mast\nAcme,\n",
    "mast,Mast\nAcme\n",
    "\ufeffSource;Target;Notes\r\n\r\n mast ; Mast ;tall, wooden\r\nAcme;Acme;\r\n;;\r\n",
    "sep=;\nmast;Mast\nAcme;do not translate\n",
    "Boat words,\n\nEnglish,German\nmast,Mast\nAcme,\n",
    "Project glossary (2026);\n\nmast;Mast\nAcme;\n",
    "id\ten\tfr\tde\n1\tmast\tmât\tMast\n2\tAcme\tAcme\tAcme\n3\toar\trame\t\n",
    "de-DE,en\nMast,mast\n,Acme\n",
    "source,target,do_not_translate\nmast,Mast,no\nAcme,Gipfel,yes\n",
    "source,target,language\nmast,mât,fr\nmast,Mast,de\nAcme,,\n",
]


@pytest.fixture
def glossary(tmp_path):
    def read(content, encoding="utf-8"):
        (tmp_path / "terms.csv").write_bytes(content.encode(encoding))
        return [(term.source, term.target) for term in read_glossary(tmp_path / "terms.csv", "de")]

    return read


@pytest.mark.parametrize("content", SAVED)
def test_a_glossary_however_it_is_saved(glossary, content):
    assert glossary(content) == [("mast", "Mast"), ("Acme", "Acme")]


def test_a_first_entry_is_not_taken_for_a_header(glossary):
    assert glossary("word\tWort\n", "utf-16") == [("word", "Wort")]
    assert glossary("German,Deutsch\n") == [("German", "Deutsch")]
    assert glossary("term\nAcme\n") == [("Acme", "Acme")]
    assert glossary("Acme,\nmast,Mast\n") == [("Acme", "Acme"), ("mast", "Mast")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("en,fr\na,b\n", "no column for German"), ("a,b\na,c\n", "both"), ('a,"b\n', "Row 1")],
)
def test_an_unclear_glossary_names_the_cause(glossary, content, cause):
    with pytest.raises(InputError, match=cause):
        glossary(content)


@pytest.mark.parametrize("options", [{"columns": (" TEXT",)}, {"columns": ("2",), "header": True}])
@pytest.mark.parametrize("above", ["", "Stock;\r\n\r\n", "sep=;\r\n"])
def test_only_chosen_cells_below_the_header_change(translated, options, above):
    result = translated("a.csv", above + examples.CSV, {"Dry rope": "Seil; neu"}, **options)
    assert result.texts == ['Wet; "cold" and dark', "Dry rope"]
    assert result.text == above + examples.CSV.replace("Dry rope", '"Seil; neu"')


def test_a_header_with_an_empty_first_cell_is_no_title(translated):
    result = translated("a.csv", ",text\n0,Rope\n1,Tar\n", columns=("2",), header=True)
    assert result.texts == ["Rope", "Tar"]


def test_numbers_imply_no_header(translated):
    assert translated("a.tsv", examples.TSV, columns=("2",)).texts[0] == "text"


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=A1"])
def test_a_cell_cannot_become_a_formula(translated, formula):
    assert translated("a.csv", "1,Rope\n", lambda _: formula).text == f"1,'{formula.strip()}\n"


@pytest.mark.parametrize(
    ("column", "cause"),
    [("b", "Choose from 'a'"), ("3", "1 to 2"), ("0", "1 to 2"), ("a", "several")],
)
def test_a_wrong_column_names_the_choices(translated, column, cause):
    with pytest.raises(InputError, match=cause):
        translated("a.csv", "a,a\nx,y\n", columns=(column,))


def test_a_cell_that_began_with_a_dash_keeps_it_bare(translated):
    assert translated("a.csv", "1,- dry rope\n").text == "1,- dry rópé\n"
    assert translated("a.csv", "1,-20% off\n", lambda _: "-SUM(A1)").text == "1,'-SUM(A1)\n"


def test_a_tsv_without_tabs_has_the_delimiter_that_it_shows(translated):
    assert translated("a.tsv", "1;Rope\n2;Tar\n", columns=("2",)).texts == ["Rope", "Tar"]
    assert translated("a.tsv", "Go, now\nNo, wait\n").texts == ["Go, now", "No, wait"]
