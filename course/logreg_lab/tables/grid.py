"""A CSV or Excel file as rows of text, with no meaning given to any cell."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_WORKBOOK_ROWS = 200_000
XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
# On a tie the earlier one wins: a comma may also be a decimal mark.
DELIMITERS = "\t;|,"
# For a file with no byte-order mark. Statistical detection guesses wrongly on a table's few words.
ENCODINGS = ("utf-8", "windows-1252")


class TableError(ValueError):
    """A table cannot be read safely. The message names the cause and the remedy."""


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    filled: int = field(init=False)
    """How many cells held something when the row was read."""

    def __post_init__(self) -> None:
        self.filled = len([*filter(str.strip, self.cells)])

    def __getitem__(self, column: int) -> str:
        """A cell without stray spaces. Spreadsheets may leave out a row's last, empty cells."""
        return tidy(self.cells[column]) if column < len(self.cells) else ""


@dataclass
class Grid:
    """The rows of a CSV file or of one sheet, and how to write them back as CSV."""

    rows: list[Row]
    sheet: str | None = None
    delimiter: str = ","
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""
    newline: str = "\r\n"

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline)
        writer.writerows(row.cells for row in self.rows)
        return self.byte_order_mark + text.getvalue().encode(self.encoding)


def tidy(text: str) -> str:
    """Text with single spaces, no invisible characters, and one spelling of each accent."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which two names are compared."""
    return tidy(text).casefold()


def read_grids(
    path: Path, *, encoding: str | None = None, keep_leading_spaces: bool = False
) -> list[Grid]:
    """One grid for a CSV file, or one for each sheet of a workbook. The content decides which."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot open {path.absolute()}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise TableError(f"{path.name} is over {MAX_BYTES // 10**6} MB. Save a part of it.")
    if not content:
        raise TableError(f"{path.name} is empty.")
    if content.startswith((XLSX, XLS)):
        return _read_workbook(content, path.name)
    return [_read_csv(content, path.name, encoding, keep_leading_spaces)]


def _read_csv(content: bytes, name: str, encoding: str | None, keep_leading_spaces: bool) -> Grid:
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=[*filter(None, [encoding]), *ENCODINGS])
    text = decoded.unicode_markup
    if text is None or "\0" in text or decoded.contains_replacement_characters:
        raise TableError(
            f"{name} is neither plain text nor a workbook: it holds NUL or other bytes that are "
            "no letters. Save it as 'CSV UTF-8'."
        )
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
    return Grid(
        rows,
        delimiter=delimiter,
        encoding=decoded.original_encoding or "utf-8",
        byte_order_mark=content[: len(content) - len(decoded.markup)],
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
