"""A CSV or Excel file as rows of text, with no meaning given to any cell."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_WORKBOOK_ROWS = 200_000
XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
# On a tie the earlier one wins: a comma may also be a decimal mark.
DELIMITERS = "\t;|,"
# What spreadsheets write. A short text cannot tell these from the many rarer encodings.
ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp1251", "mac_roman", "cp932", "gb18030", "cp949"),
]


class TableError(ValueError):
    """A table cannot be read safely. The message names the cause and the remedy."""


@dataclass
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        """A cell without stray spaces. Spreadsheets may leave out a row's last, empty cells."""
        return tidy(self.cells[column]) if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


@dataclass
class Grid:
    """The rows of a CSV file or of one sheet, and how to write them back as CSV."""

    rows: list[Row]
    sheet: str | None = None
    delimiter: str = ","
    encoding: str = "utf_8"
    newline: str = "\r\n"

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline)
        writer.writerows(row.cells for row in self.rows)
        return text.getvalue().encode(self.encoding)


def tidy(text: str) -> str:
    """Text with single spaces, no invisible characters, and one spelling of each accent."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which two names are compared."""
    return tidy(text).casefold()


def read_grids(path: Path, *, keep_leading_spaces: bool = False) -> list[Grid]:
    """One grid for a CSV file, or one for each sheet of a workbook. The content decides which."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot open {path.absolute()}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise TableError(f"{path.name} is over {MAX_BYTES // 10**6} MB. Save a part of it.")
    if content.startswith((XLSX, XLS)):
        return _read_workbook(content, path.name)
    return [_read_csv(content, path.name, keep_leading_spaces)]


def _read_csv(content: bytes, name: str, keep_leading_spaces: bool) -> Grid:
    from charset_normalizer import from_bytes

    decoded = from_bytes(content, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if decoded is None:
        raise TableError(f"{name} is neither text nor a workbook. Save it as 'CSV UTF-8'.")
    text = str(decoded)
    delimiter = max(DELIMITERS, key=lambda candidate: _rows_that_agree(text, candidate))
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=not keep_leading_spaces,
        strict=True,
    )
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"{name}, line {line}: {error}. Look for a stray or unclosed quotation mark there."
        ) from None
    has_mark = decoded.bom and decoded.encoding == "utf_8"
    return Grid(
        rows,
        delimiter=delimiter,
        encoding="utf_8_sig" if has_mark else decoded.encoding,
        newline="\r\n" if "\r\n" in text else "\n",
    )


def _rows_that_agree(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    reader = csv.reader(
        io.StringIO(text[:1_000_000], newline=""), delimiter=delimiter, skipinitialspace=True
    )
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # With the right delimiter, the full reading reports it.
        widths.update(len(cells) for cells in islice(reader, 200) if len(cells) > 1)
    return max(widths.values(), default=0)


def _read_workbook(content: bytes, name: str) -> list[Grid]:
    import pandas as pd

    try:
        if _unpacked_size(content) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB")
        sheets = pd.read_excel(
            io.BytesIO(content),
            engine="xlrd" if content.startswith(XLS) else "openpyxl",
            sheet_name=None,
            header=None,
            dtype=object,
            na_filter=False,
            nrows=MAX_WORKBOOK_ROWS + 1,
        )
        if any(len(frame) > MAX_WORKBOOK_ROWS for frame in sheets.values()):
            raise ValueError(f"it has over {MAX_WORKBOOK_ROWS:,} rows")
    except Exception as error:  # Each reader has its own errors for a damaged file.
        raise TableError(
            f"Cannot read {name} as an Excel workbook ({error}). Save the sheet as 'CSV UTF-8'."
        ) from None
    return [
        Grid([_row(line, values) for line, values in enumerate(frame.to_numpy(), 1)], sheet=sheet)
        for sheet, frame in sheets.items()
    ]


def _row(line: int, values: Iterable[object]) -> Row:
    return Row(line, [_unmistakable(v) if isinstance(v, float) else str(v) for v in values])


def _unmistakable(number: float) -> str:
    """A workbook's number as text. 1.234 gains a zero, so that no reader takes it for 1234."""
    return re.sub(r"(\.\d{3})$", r"\g<1>0", str(number))


def _unpacked_size(content: bytes) -> int:
    if content.startswith(XLS):
        return len(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(entry.file_size for entry in archive.infolist())
