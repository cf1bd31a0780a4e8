"""The smallest XLSX and ODS files that a spreadsheet would open."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from itemforge.bank.item import letter

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def _cell(place, value, styles):
    if isinstance(value, tuple):
        styles.append(value[1])
        return f'<c r="{place}" s="{len(styles) - 1}"><v>{value[0]}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def _styles(styles):
    own = {code: 164 + n for n, code in enumerate(styles) if isinstance(code, str)}
    codes = "".join(f'<numFmt numFmtId="{n}" formatCode={quoteattr(code)}/>' for code, n in own.items())
    used = "".join(f'<xf numFmtId="{own.get(style, style)}"/>' for style in styles)
    named = '<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>'
    return f'<styleSheet xmlns="{_MAIN}"><numFmts>{codes}</numFmts>{named}<cellXfs>{used}</cellXfs></styleSheet>'


def workbook(**sheets):
    """Each sheet is a list of rows, or a dict of them by row number. A cell may be (number, format code or id)."""
    data, styles = io.BytesIO(), [0]
    with zipfile.ZipFile(data, "w") as archive:
        names = links = ""
        for n, (name, rows) in enumerate(sheets.items(), 1):
            names += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
            links += f'<Relationship Id="r{n}" Type="{_RELATED}/worksheet" Target="worksheets/sheet{n}.xml"/>'
            body = "".join(
                f'<row r="{r}">{"".join(_cell(f"{letter(c)}{r}", value, styles) for c, value in enumerate(row))}</row>'
                for r, row in (rows.items() if isinstance(rows, dict) else enumerate(rows, 1))
            )
            sheet = f'<worksheet xmlns="{_MAIN}"><sheetData>{body}</sheetData></worksheet>'
            archive.writestr(f"xl/worksheets/sheet{n}.xml", sheet)
        book = f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATED}"><sheets>{names}</sheets></workbook>'
        root = f'<Relationship Id="r" Type="{_RELATED}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/styles.xml", _styles(styles))
        archive.writestr("xl/_rels/workbook.xml.rels", f'<Relationships xmlns="{_PACKAGE}">{links}</Relationships>')
        archive.writestr("_rels/.rels", f'<Relationships xmlns="{_PACKAGE}">{root}</Relationships>')
    return data.getvalue()


def ods(*rows):
    """One sheet, below two empty rows. A cell is text, or (number, how it is shown)."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value[0]}"'
        shown = value if isinstance(value, str) else value[1]
        return f"<table:table-cell office:value-type={kind}><text:p>{shown}</text:p></table:table-cell>"

    body = '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
    body += "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="S">{body}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        content = f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
        archive.writestr("content.xml", content)
    return data.getvalue()
