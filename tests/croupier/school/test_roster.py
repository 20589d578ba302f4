"""A roster as people really save one."""

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.school.errors import BadInput
from croupier.school.spreadsheet import names_in
from tests.croupier.school.pupils import bearer, join, unlock

NAMES = ["Zoé Dupont", "Max O'Neil"]


def workbook(*sheets):
    """An .ods file with these sheets of rows."""

    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    def table(number, rows):
        cells = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="S{number}">{cells}</table:table>'

    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        tables = "".join(table(*each) for each in enumerate(sheets))
        book.writestr("content.xml", f"<office:document-content>{tables}</office:document-content>")
    return file.getvalue()


@pytest.mark.parametrize(
    "file",
    [
        "Zoé Dupont\n\nMax O'Neil",
        "Zoé\tDupont\r\nMax\tO'Neil\r\n",
        "1,Zoé Dupont,zoe@example.org\n2,Max O'Neil,max@example.org\n",
        "sep=;\nPromotion de mars;;\n;;\nN°;NOM;Prénom\n1;Dupont;Zoé\n2;O'Neil;Max\nTotal;2;\n".encode("cp1252"),
        "Surname\tFirst name\tTown\r\nDupont\tZoé\tLyon\r\nO'Neil\tMax\tCork, Ireland\r\n".encode("utf-16"),
        '\ufeffStudent ID,Student\'s name,Notes\n7," Zoé\u00a0 Dupont ","late,\ntwice"\n8,Max O\'Neil,\n',
        "Trainees\nGroup,Full name\nA,Zoé Dupont\nGroup,Full name\nB,Max O'Neil\n",
        "Name,Surname\rZoé,Dupont\rMax,O'Neil",
        "Nom, prénom;Groupe\nZoé Dupont;A\nMax O'Neil;B\n",
        workbook(
            [["Read me first"]], [["Class list"], ["Last name", "First name"], ["Dupont", "Zoé"], ["O'Neil", "Max"]]
        ),
    ],
)
def test_the_names_are_found_however_the_list_was_saved(file):
    assert [it.name for it in names_in(file.encode() if isinstance(file, str) else file)] == NAMES


@pytest.mark.parametrize("heading", ["", "Nom\n"])
def test_a_comma_in_a_list_of_one_column_cuts_no_name_short(heading):
    names = ["Dupont, Zoé", "Max Roy", "Count Basie"]
    assert [it.name for it in names_in((heading + "\n".join(names)).encode())] == names


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"Zoe Dupont,Lyon\nMax Neil,Cork\n", "not clear which column of 'Zoe Dupont, Lyon'"),
        (b"1,2\n3,4\n", "No names were found"),
        (b"", "No names were found"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81", "cannot be read"),
        (b'Name,Town\n"Zoe,Lyon\nMax,Cork\n', "quote"),
        (b"Zoe\n" * 10_001, "over 10000 rows"),
    ],
    ids=lambda it: str(it[:12]),
)
def test_what_is_not_plainly_a_list_of_names_is_refused_with_the_next_step(file, cause):
    with pytest.raises(BadInput, match=cause):
        names_in(file)


@given(st.binary(max_size=60) | st.text('Namé,;"\t\n 1@', max_size=40).map(str.encode))
def test_any_file_gives_names_or_one_line(file):
    try:
        assert all("\n" not in it.name for it in names_in(file))
    except BadInput as refusal:
        assert "\n" not in str(refusal)


def test_a_roster_is_previewed_added_once_and_taken_up_by_the_class(phone, room):
    instructor, _ = bearer(unlock(phone)), join(phone, room, "Dupont Zoe")
    file = "Name,Group\nZoé Dupont,A\nMax O'Neil,A\n,B\nmax o'neil,B\nAnne-Lise Roy,B\n".encode()

    def imported(query=""):
        found = phone.post(f"/api/class/roster{query}", content=file, headers=instructor).json()
        return found["added"], found["present"], [it["row"] for it in found["left_out"]]

    def waiting(code=room.school.code):
        return phone.get("/api/class/names", params={"code": code})

    assert imported("?preview=true") == imported() == (["Max O'Neil", "Anne-Lise Roy"], ["Zoé Dupont"], [4, 5])
    assert imported()[0] == []
    assert (waiting().json(), waiting("").status_code) == (["Anne-Lise Roy", "Max O'Neil"], 401)
    me = phone.get("/api/class/me", headers=bearer(join(phone, room, "roy anne lise"))).json()
    assert (me["name"], waiting().json()) == ("Anne-Lise Roy", ["Max O'Neil"])
    assert [join(phone, room, name).status_code for name in ("Anne-Lise Roy", "Roy, Anne Lise")] == [409, 409]
    listed = phone.get("/api/class", headers=instructor).json()["trainees"]
    assert [(it["joined"], it["active"]) for it in listed] == [(True, True), (True, True), (False, False)]


def test_a_column_of_group_letters_is_not_taken_for_names():
    assert [it.name for it in names_in("Zoé Dupont,A\nMax O'Neil,B".encode())] == NAMES
    with pytest.raises(BadInput, match="No names"):
        names_in(b"Email,Group\nzoe@example.org,A\nmax@example.org,B")
