"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from cqa.errors import AskedBeforeError
from indexer.readers import tables
from indexer.readers.columns import Wanted
from indexer.readers.streams import Raw


def records(path: Path, wanted: Wanted) -> Iterator[Raw]:
    """From every visible sheet that has the columns."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    found, refusals = [], []
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
            for name in shown
        }
    except CalamineError as error:
        raise AskedBeforeError(
            f"{path} is not a readable workbook ({error}). Unpack it if it is a zip file."
        ) from error
    for name, cells in sheets.items():
        rows = [Raw(f"sheet {name}, row {number}", row) for number, row in enumerate(cells, 1)]
        try:
            found.append(tables.records(path, iter(rows), wanted))
        except AskedBeforeError as refusal:
            refusals.append((len(rows), refusal))
    if refusals and not found:
        raise max(refusals, key=lambda sized: sized[0])[1]
    return chain(*found)
