"""A file of the wrong kind is told what it is, wherever it is given."""

import io
from zipfile import ZipFile

import pytest

from tests.pixies.page.routes.playing import start


def zipped(*names):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "<xml/>")
    return content.getvalue()


FILES = {
    "scores.csv": (b"player,round,points\nAlder,1,31\n", "This is a table (CSV)"),
    "points.csv": ("player;round;points\r\n".encode("utf-16"), "This is a table (CSV)"),
    "scan.pdf": (b"%PDF-1.7\n%\xe2\xe3\n1 0 obj", "This is a PDF"),
    "scores.xlsx": (zipped("[Content_Types].xml", "xl/workbook.xml"), "This is a spreadsheet"),
    "scores.ods": (zipped("mimetype", "META-INF/manifest.xml"), "This is a spreadsheet"),
    "scores.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "This is a spreadsheet"),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("action", ["photograph", "show_cards"])
def test_a_table_a_pdf_and_a_spreadsheet_are_named(visitor, action, name):
    content, told = FILES[name]
    assert visitor.send(action, content, name=name).json()["error"].startswith(f"{name}: {told}")


def test_an_archive_given_as_a_deck_is_pointed_to_its_place(visitor):
    start(visitor, "A", "B")
    archive = visitor.client.get("/files/everything.zip").content
    assert "load it with Restore an archive" in visitor.send("show_cards", archive, name="all.zip").json()["error"]
