"""The crops kept with a board, and the lessons that its confirmed Giants give."""

import io

import numpy as np
from PIL import Image

from pixies.sheet import Sheet
from pixies.storage import taught
from pixies.storage.store import Store
from scoring.spaces import GRID_SPACES
from vision.arrays import Pixels
from vision.lessons import giant_face
from vision.load import encode_jpeg
from vision.reading import Reading
from vision.rectify import Photo

_FACE = "face-"


def faces_in(reading: Reading) -> dict[str, Pixels]:
    """The Giants' faces, by space, in the form that can be taught."""
    corners = {space: found.corners_xy for space, found in reading.spaces.items() if found.corners_xy is not None}
    photo = Photo(reading.photo)
    return {
        space: giant_face(photo, corners_xy, [other_xy for other, other_xy in corners.items() if other != space])
        for space, corners_xy in corners.items()
        if space not in GRID_SPACES
    }


def crops_to_keep(reading: Reading) -> dict[str, bytes]:
    """A JPEG named by each space, and a PNG of each Giant, which may be confirmed after a reload."""
    crops = {space: encode_jpeg(found.crop, 85) for space, found in reading.spaces.items() if found.crop is not None}
    for space, face in faces_in(reading).items():
        encoded = io.BytesIO()
        Image.fromarray(face).save(encoded, "PNG", compress_level=1)
        crops[_FACE + space] = encoded.getvalue()
    return crops


def update_lessons(store: Store, entry_id: str, before: Sheet) -> None:
    """Confirming a Giant teaches it. Changing or undoing that takes the lesson back."""
    entry = store.entry(entry_id)
    was, now = _confirmed_giants(before), _confirmed_giants(entry.sheet)
    if was == now or entry.sheet.photo_id != before.photo_id:
        return
    faces = {
        name.removeprefix(_FACE): np.asarray(Image.open(io.BytesIO(image)))
        for name, image in store.crops(entry).items()
        if name.startswith(_FACE)
    }
    lessons = taught.load_lessons()[0]
    for space, giant in was - now:
        if giant in lessons and space in faces and np.array_equal(lessons[giant], faces[space]):
            taught.forget(giant)
    for space, giant in now - was:
        if space in faces:
            taught.teach(giant, faces[space])


def _confirmed_giants(sheet: Sheet) -> set[tuple[str, str]]:
    giants = sheet.board.giants if sheet.board else {}
    return {(space, giant.id) for space, giant in giants.items() if space in sheet.confirmed_cards}
