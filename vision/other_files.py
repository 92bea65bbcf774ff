"""Names the files that phones and cameras make and the loader cannot read, and says what to send instead."""

import re

from scoring.text import Text

CUT_OFF = Text("The photo is cut off or damaged; send or copy it again.")
RAW = Text("This is a RAW photo (DNG or the like); send it as a JPEG or HEIC, or switch RAW off in the camera.")
_JPEG_XL = Text("This is a JPEG XL photo, which cannot be read here; send it as a JPEG or HEIC.")
_VIDEO = Text("This is a video; take a still photo of the cards.")
_TABLE = Text(
    "This is a table (CSV), which cannot be loaded. A game loads from its JSON export, and cards from a photo."
)
_PDF = Text("This is a PDF, and not a photo; use a photo or a screenshot of the cards.")
DOCUMENT = Text(
    "This is a spreadsheet or a document, which cannot be loaded. "
    "A game loads from its JSON export, and cards from a photo."
)
_ZIP = Text("This is a ZIP file, and not a photo; unpack it, and use the photos or board files in it.")
_NO_PHOTO = Text("This file is not a photo; use a JPEG, HEIC, PNG, WebP or AVIF image.")

TIFF = (b"II*\0", b"MM\0*")
#: Where a signature stands, what it is, and what to say. The first match counts.
_SIGNATURES = (
    (0, (b"\xff\x0a", b"\0\0\0\x0cJXL "), _JPEG_XL),
    (0, (b"FUJIFILMCCD-RAW", b"IIRO", b"IIU\0"), RAW),
    (4, (b"ftypcrx ",), RAW),
    (0, (b"\xff\xd8\xff", b"\x89PNG", *TIFF), CUT_OFF),
    (8, (b"WEBP", b"heic", b"heix", b"mif1", b"avif"), CUT_OFF),
    (4, (b"ftyp", b"moov"), _VIDEO),
    (0, (b"\x1aE\xdf\xa3",), _VIDEO),
    (8, (b"AVI ",), _VIDEO),
    (0, (b"%PDF-",), _PDF),
    (0, (b"\xd0\xcf\x11\xe0",), DOCUMENT),
    (0, (b"PK\3\4",), _ZIP),
)
#: A line of text with three fields or more. A spreadsheet may have saved it in UTF-16, which has zeros in between.
_FIELDS = re.compile(rb"([^,;\x01-\x1f]{0,80}[,;\t]){2}")
#: Excel, LibreOffice and Numbers save a ZIP file that has one of these names in it.
_DOCUMENT_PARTS = (b"[Content_Types].xml", b"META-INF/manifest.xml", b"Index/Document.iwa")


def is_a_zipped_document(data: bytes) -> bool:
    return data.startswith(b"PK") and any(part in data for part in _DOCUMENT_PARTS)


def why_unreadable(data: bytes) -> Text:
    if is_a_zipped_document(data):
        return DOCUMENT
    otherwise = _TABLE if _FIELDS.match(data) else _NO_PHOTO
    return next((message for at, starts, message in _SIGNATURES if data.startswith(starts, at)), otherwise)
