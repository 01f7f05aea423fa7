"""What XLSX and ODS share: both are zip archives."""

import io
import zipfile

from bot import limits
from bot.catalog.files.sheets import Sheet, too_large_unpacked
from bot.errors import Refusal


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(archive)
            parts = archive.namelist()
            if any(part.startswith("xl/") for part in parts):
                from bot.catalog.files.xlsx import read_xlsx

                return read_xlsx(data)
            if "content.xml" in parts:
                from bot.catalog.files.ods import read_ods

                return read_ods(archive.open("content.xml"))
    except Refusal:
        raise
    except Exception as error:  # The parsers raise errors of every kind on a damaged file.
        raise Refusal(
            "That workbook is damaged or locked with a password. "
            "Open it and save it again as XLSX, ODS or CSV."
        ) from error
    raise Refusal(
        "That file is an archive or a document, not a spreadsheet. "
        "Upload the list itself as CSV, XLSX or ODS."
    )


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """Measure by unpacking, since an archive can understate its sizes."""
    room = limits.UNPACKED_BYTES
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("No spreadsheet is compressed in this way.")
        part.file_size = 2 * limits.UNPACKED_BYTES  # Or zipfile stops at the stated size.
        with archive.open(part) as stream:
            while chunk := stream.read(limits.MIB):
                room -= len(chunk)
                if room < 0:
                    raise too_large_unpacked()
