"""XLSX files. openpyxl is imported on use, or every process of the site would hold it."""

import io
import warnings
import zipfile
from collections.abc import Sequence
from typing import Any

from .options import MOST_COLUMNS, MOST_ROWS, BadSheet

LARGEST_UNZIPPED = 30 * 2**20
MOST_SHEETS = 20


def read(content: bytes) -> list[list[tuple[object, ...]]]:
    """List the rows of each sheet that is not hidden. A formula gives its last value."""
    import openpyxl

    try:
        members = zipfile.ZipFile(io.BytesIO(content)).filelist
        if sum(member.file_size for member in members) > LARGEST_UNZIPPED:
            raise BadSheet(f"The workbook holds more than {LARGEST_UNZIPPED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_rows(sheet) for sheet in shown[:MOST_SHEETS]]
    except BadSheet:
        raise
    except Exception as error:  # openpyxl lets every fault of zip and XML through as it is
        raise BadSheet("The file is not an XLSX workbook, or is damaged.") from error


def _rows(sheet: Any) -> list[tuple[object, ...]]:
    """Keep one row past the limit, if there is one that is more than formatting."""
    sheet.reset_dimensions()  # some programs write a wrong size
    kept = []
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number <= MOST_ROWS or any(row):
            kept.append(row[:MOST_COLUMNS])
        if len(kept) > MOST_ROWS or number > 2**20:
            break
    return kept


def write(table: Sequence[Sequence[str]]) -> bytes:
    import openpyxl
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row in table:
        sheet.append(list(row))
    for column in sheet.columns:
        for cell in column:
            cell.data_type, cell.number_format = "s", "@"  # text, now and when it is edited
        letter = get_column_letter(column[0].column or 1)
        sheet.column_dimensions[letter].width = 2 + max(len(str(cell.value)) for cell in column)
    book.save(file := io.BytesIO())
    return file.getvalue()
