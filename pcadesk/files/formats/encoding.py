"""The bytes of a text file, as chunks of UTF-8."""

import codecs
import locale
import re
from collections.abc import Iterator
from typing import BinaryIO

from pcadesk.errors import UserError
from pcadesk.i18n import tr

CHUNK = 1 << 20
_EVIDENCE = 20_000
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "gb18030", "cp932")
CODE_PAGES = frozenset(f"cp{number}" for number in (874, 949, 950, *range(1250, 1259)))
"""Those of Windows; the system's own is a candidate too."""


class Decoder:
    """Iterates over a file from its start. Until a byte is not ASCII there is nothing to detect or to decode."""

    def __init__(self, file: BinaryIO, encoding: str | None) -> None:
        self._file = file
        self.encoding = encoding
        self.lossy = False
        if encoding:
            try:
                "a".encode(encoding)
            except (LookupError, ValueError):
                raise UserError(
                    tr("There is no encoding “{encoding}”. Try utf-8, utf-16 or cp1252.", encoding=encoding)
                ) from None

    def __iter__(self) -> Iterator[bytes]:
        decoder = None
        for chunk in _chunks(self._file):
            if not self.encoding and chunk.isascii() and b"\0" not in chunk:
                yield chunk
                continue
            self.encoding = self.encoding or _detect(chunk)
            decoder = decoder or codecs.getincrementaldecoder(self.encoding)("replace")
            try:
                text = decoder.decode(chunk, len(chunk) < CHUNK).replace("\ufeff", "")
            except UnicodeError:
                raise UserError(
                    tr("It is not in the encoding {encoding}. Choose another.", encoding=self.encoding)
                ) from None
            # A few zero bytes are litter from a database; many mean that this is no text, or is UTF-16.
            if 8 * text.rstrip("\0").count("\0") > len(text):
                raise UserError(
                    tr(
                        "It is not text in the encoding {encoding}. Save it as CSV or as a workbook.",
                        encoding=self.encoding,
                    )
                )
            self.lossy |= "\ufffd" in text
            yield text.replace("\0", "").encode(errors="replace")


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    """Most end with a line, which saves copying them to join a row's two halves."""
    start = 0
    while True:
        file.seek(start + CHUNK)
        size = CHUNK + len(file.readline(CHUNK))
        file.seek(start)
        if not (chunk := file.read(size)):
            return
        yield chunk
        start += len(chunk)


def _detect(chunk: bytes) -> str:
    import chardet

    if b"\0" not in chunk:  # Only the words tell encodings apart, and they can be a few among many numbers.
        lines = b"\n".join(line for line in chunk.split(b"\n") if not line.isascii())
        chunk = re.sub(rb"[-0-9.,;\t]{4,}", b" ", lines)
    candidates = [*_DETECTED, *CODE_PAGES.intersection([locale.getencoding()])]
    found = chardet.detect(chunk, include_encodings=candidates, prefer_superset=True, max_bytes=_EVIDENCE)["encoding"]
    if found is None:
        raise UserError(tr("It is not a kind of file that pcadesk reads. Save it as CSV or as a workbook."))
    return codecs.lookup(found).name
