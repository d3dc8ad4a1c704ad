"""Makes class lists in each format, and reads them back."""

import csv
import datetime
import io
import struct
import zipfile
from html import escape

from classrooms.rosters.reading.layout import read_table
from classrooms.rosters.reading.roster import read_roster

TODAY = datetime.date(2026, 9, 1)


def read(content, choice=None):
    content = content.encode() if isinstance(content, str) else content
    return read_roster(read_table(content), TODAY, choice)


def pupils_in(content):
    """Each as "first|last|class", of a list that raises no doubt."""
    roster = read(content)
    assert [doubt.sentence() for doubt in roster.doubts] == []
    return ["|".join([e.first_name, e.last_name, *e.classes]) for e in roster.entries]


def reasons_in(content):
    return [(found.place.row, found.reason) for found in read(content).problems]


def as_text(rows, separator=",", ending="\r\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return text.getvalue()


def as_zip(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def _joined(rows, row_form, cell_form):
    return "".join(
        row_form.format("".join(cell_form.format(escape(cell)) for cell in row)) for row in rows
    )


def as_html(rows):
    return f"<html><body><table>{_joined(rows, '<tr>{}</tr>', '<td>{}</td>')}</table>"


def as_excel_xml(rows):
    table = _joined(rows, "<Row>{}</Row>", '<Cell><Data ss:Type="String">{}</Data></Cell>')
    return f'<?xml version="1.0"?><Workbook><Worksheet ss:Name="Sheet1"><Table>{table}</Table>'


def as_xlsx(sheets, hidden=(), more_rows="", after_rows=""):
    files, listed, links = {}, "", ""
    for number, (name, rows) in enumerate(sheets.items(), start=1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        links += (
            f'<Relationship Id="r{number}" Target="worksheets/{number}.xml" Type="http://schemas.'
            'openxmlformats.org/officeDocument/2006/relationships/worksheet"/>'
        )
        data = _joined(rows, "<row>{}</row>", '<c t="inlineStr"><is><t>{}</t></is></c>')
        files[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{data}{more_rows}</sheetData>{after_rows}</worksheet>"
        )
    files["xl/workbook.xml"] = f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    files["_rels/.rels"] = (
        '<Relationships><Relationship Id="r" Target="xl/workbook.xml" Type="http://schemas.'
        'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
    )
    return as_zip(files)


def as_ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = _joined(rows, "<table:table-row>{}</table:table-row>", cell)
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": '<office:document-content><table:table table:name="Sheet1">'
            f"{table}</table:table></office:document-content>",
        }
    )


def as_xls(rows):
    """Excel 97: records in one stream of a compound file, here of at most 60 KB."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def start(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, sector, size):
        name = name.encode("utf-16-le") + b"\0\0"
        return struct.pack("<64sHBBiii36xiQ", name, len(name), kind, 1, -1, -1, child, sector, size)

    stream = start(5) + record(0x85, struct.pack("<IHBB", 42, 0, 6, 0) + b"Sheet1") + record(10)
    stream += start(16)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            text = cell.encode("utf-16-le")
            stream += record(0x204, struct.pack("<HHHHB", y, x, 0, len(text) // 2, 1) + text)
    stream += record(10)
    sectors = max(8, len(stream) // 512 + 1)
    header = struct.pack(
        "<8s16xHHHHH6xIIiIIiIiI", bytes.fromhex("d0cf11e0a1b11ae1"),
        62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0,
    )  # fmt: skip
    chain = struct.pack(f"<{sectors + 2}i", -3, -2, *range(3, sectors + 2), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, sectors * 512)
    return (
        (header + bytes(4)).ljust(512, b"\xff")
        + chain.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(sectors * 512, b"\0")
    )
