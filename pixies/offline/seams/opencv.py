"""The functions of `cv2` that the scorer calls, on OpenCV.js. Arrays are copied into its memory, and back."""

import json
import weakref
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from browser import opencv
from numpy.typing import NDArray

Array = NDArray[Any]
INTER_LINEAR, BORDER_CONSTANT, LINE_8 = 1, 0, 8
#: By OpenCV's number for each. A Mat's type has the channels from bit 5.
_DEPTHS = [*map(np.dtype, (np.uint8, np.int8, np.uint16, np.int16, np.int32, np.float32, np.float64))]
_CHANNEL_BIT = 5
#: Stands where a function takes the Mat for its result.
_RESULT = object()
#: An image of this size is a photo. That is warped hundreds of times and never changed, so its Mat is kept.
_PHOTO_BYTES = 4_000_000
#: The number of each photo's Mat, by the `id` of its array.
_photos: dict[int, int] = {}
# They are looked up once, since each lookup leaves garbage in the browser.
_empty, _copy_in, _shape_of, _copy_out = opencv.empty, opencv.copyIn, opencv.shapeOf, opencv.copyOut
_free, _call_in_js = opencv.free, opencv.call


class error(Exception):
    """It is never raised, as a C++ error ends the web worker."""


def _place_of(array: Array) -> tuple[int, int]:
    """The address and the size of a contiguous array's bytes."""
    return array.__array_interface__["data"][0], array.nbytes


def _mat(array: Array) -> int:
    array, (rows, columns, channels) = np.ascontiguousarray(array), (*array.shape, 1, 1)[:3]
    kind = _DEPTHS.index(array.dtype) + (channels - 1 << _CHANNEL_BIT)
    return int(_copy_in(*_place_of(array), rows, columns, kind))


def _array(mat: int) -> Array:
    """Frees the Mat."""
    rows, columns, kind = map(int, _shape_of(mat).split())
    more_channels, depth = divmod(kind, 1 << _CHANNEL_BIT)
    array = np.empty((rows, columns, more_channels + 1)[: 3 if more_channels else 2], _DEPTHS[depth])
    _copy_out(mat, *_place_of(array))
    _free(mat)
    return array


def _call(name: str, *arguments: object) -> Any:
    """Gives the array for `_RESULT`, or else what the function returns."""
    copies = {id(it): _mat(it) for it in arguments if isinstance(it, np.ndarray) and id(it) not in _photos}
    result = _empty() if any(it is _RESULT for it in arguments) else None
    mats = _photos | copies | {id(_RESULT): result}
    returned = _call_in_js(name, json.dumps([{"mat": mats[id(it)]} if id(it) in mats else it for it in arguments]))
    for copy in copies.values():
        _free(copy)
    return _array(result) if result else returned


def _keep_if_a_photo(image: Array) -> None:
    if image.nbytes > _PHOTO_BYTES and id(image) not in _photos:
        _photos[id(image)] = _mat(image)
        weakref.finalize(image, lambda key: _free(_photos.pop(key)), id(image))


def _size(size_wh: Sequence[int] | None) -> object:
    return {"kind": "Size", "values": [*map(int, size_wh or (0, 0))]}


def _scalar(levels: Sequence[float]) -> object:
    return {"kind": "Scalar", "values": [*map(float, levels)]}


def _with_result_at(name: str, place: int) -> Callable[..., Any]:
    return lambda *arguments: _call(name, *arguments[:place], _RESULT, *arguments[place:])


_WITH_ONE_IMAGE = ("copyMakeBorder", "cvtColor", "dilate", "erode", "filter2D", "flip", "integral", "morphologyEx")
#: For each function whose other arguments need no change, this says where it takes its result.
_PLAIN = dict.fromkeys((*_WITH_ONE_IMAGE, "rotate", "transform", "transpose"), 1)
_PLAIN |= dict.fromkeys(("absdiff", "max", "min", "multiply"), 2) | {"addWeighted": 5}


@cache
def __getattr__(name: str) -> Any:
    if name in _PLAIN:
        return _with_result_at(name, _PLAIN[name])
    if not name.isupper():
        raise AttributeError(name)
    return opencv.constant(name)


def resize(image: Array, size_wh: Any, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> Any:
    return _call("resize", image, _RESULT, _size(size_wh), fx, fy, interpolation)


def warpPerspective(
    image: Array, matrix: Array, size_wh: Any, flags: int = INTER_LINEAR, borderValue: Sequence[float] = ()
) -> Any:
    _keep_if_a_photo(image)
    border = BORDER_CONSTANT, _scalar(borderValue)
    return _call("warpPerspective", image, _RESULT, matrix, _size(size_wh), flags, *border)


def warpAffine(image: Array, matrix: Array, size_wh: Any) -> Any:
    return _call("warpAffine", image, _RESULT, matrix, _size(size_wh))


def remap(image: Array, first: Array, second: Array, interpolation: int, borderMode: int) -> Any:
    return _call("remap", image, _RESULT, first, second, interpolation, borderMode)


def blur(image: Array, size_wh: Any) -> Any:
    return _call("blur", image, _RESULT, _size(size_wh))


def GaussianBlur(image: Array, size_wh: Any, sigma: float) -> Any:
    return _call("GaussianBlur", image, _RESULT, _size(size_wh), float(sigma))


def convertScaleAbs(image: Array, alpha: float = 1) -> Any:
    return _call("convertScaleAbs", image, _RESULT, float(alpha))


def merge(images: Sequence[Array]) -> Array:
    return np.dstack(images)


def split(image: Array) -> list[Array]:
    return [*np.moveaxis(image, 2, 0)]


def fillConvexPoly(image: Array, points: Array, color: Sequence[float], shift: int) -> None:
    _call("fillConvexPoly", {"mat": (filled := _mat(image))}, points, _scalar(color), LINE_8, shift)
    image[:] = _array(filled)


def contourArea(points: Array) -> Any:
    return _call("contourArea", points)


def isContourConvex(points: Array) -> Any:
    return _call("isContourConvex", points)


def convexHull(points: Array) -> Any:
    return _call("convexHull", points, _RESULT).reshape(-1, 1, 2)


def intersectConvexConvex(first: Array, second: Array) -> tuple[float, Array]:
    area = _call("intersectConvexConvex", first, second, {"mat": (shared := _empty())})
    return area, _array(shared)


def getPerspectiveTransform(source: Array, target: Array) -> Array:
    return _array(_call("getPerspectiveTransform", source, target))


def getRotationMatrix2D(center_xy: Sequence[float], degrees: float, scale: float) -> Array:
    return _array(_call("getRotationMatrix2D", {"kind": "Point", "values": center_xy}, float(degrees), scale))
