"""The functions of `cv2` that the scorer calls, on OpenCV.js. Arrays are copied into its memory, and back."""

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from browser import opencv
from numpy.typing import NDArray

Array = NDArray[Any]
INTER_LINEAR, BORDER_CONSTANT = 1, 0
#: By OpenCV's number for each. A Mat's type has the channels from bit 5.
_DEPTHS = [*map(np.dtype, (np.uint8, np.int8, np.uint16, np.int16, np.int32, np.float32, np.float64))]
_CHANNEL_BIT = 5
#: Stands where a function takes the Mat for its result.
_RESULT = object()
#: A photo is warped hundreds of times and never changed, so its Mat is kept for as long as it lives. By `id`.
_photos: dict[int, Any] = {}


class error(Exception):
    """It is never raised, as a C++ error ends the web worker."""


def _mat(array: Array) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = opencv.Mat.new(rows, columns, _DEPTHS.index(array.dtype) + (channels - 1 << _CHANNEL_BIT))
    mat.data.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
    return mat


def _array(mat: Any) -> Array:
    """Frees the Mat."""
    more_channels, depth = divmod(mat.type(), 1 << _CHANNEL_BIT)
    array = np.empty((mat.rows, mat.cols, more_channels + 1)[: 3 if more_channels else 2], _DEPTHS[depth])
    mat.data.assign_to(array.reshape(-1).view(np.uint8))
    mat.delete()
    return array


def _call(name: str, *arguments: object) -> Any:
    """Gives the array for `_RESULT`, or else what the function returns."""
    copies = {id(given): _mat(given) for given in arguments if isinstance(given, np.ndarray)}
    result = opencv.Mat.new() if any(given is _RESULT for given in arguments) else None
    try:
        returned = getattr(opencv, name)(*(result if it is _RESULT else copies.get(id(it), it) for it in arguments))
    finally:
        for copy in copies.values():
            copy.delete()
    return returned if result is None else _array(result)


def _kept(photo: Array) -> Any:
    if id(photo) not in _photos:
        _photos[id(photo)] = _mat(photo)
        weakref.finalize(photo, lambda key: _photos.pop(key).delete(), id(photo))
    return _photos[id(photo)]


def _size(size_wh: Sequence[int] | None) -> Any:
    return opencv.Size.new(*map(int, size_wh or (0, 0)))


def _scalar(levels: Sequence[float]) -> Any:
    return opencv.Scalar.new(*map(float, levels))


def _with_result_at(name: str, place: int) -> Callable[..., Any]:
    return lambda *arguments: _call(name, *arguments[:place], _RESULT, *arguments[place:])


_WITH_ONE_IMAGE = ("copyMakeBorder", "cvtColor", "dilate", "erode", "filter2D", "flip", "integral", "morphologyEx")
#: Where each takes its result, for the functions whose other arguments need no change.
_PLAIN = dict.fromkeys((*_WITH_ONE_IMAGE, "rotate", "transform", "transpose"), 1)
_PLAIN |= dict.fromkeys(("absdiff", "max", "min", "multiply"), 2) | {"addWeighted": 5}


def __getattr__(name: str) -> Any:
    if name in _PLAIN:
        return _with_result_at(name, _PLAIN[name])
    if not name.isupper():
        raise AttributeError(name)
    return getattr(opencv, name)


def resize(image: Array, size_wh: Any, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> Any:
    return _call("resize", _photos.get(id(image), image), _RESULT, _size(size_wh), fx, fy, interpolation)


def warpPerspective(
    image: Array, matrix: Array, size_wh: Any, flags: int = INTER_LINEAR, borderValue: Sequence[float] = ()
) -> Any:
    border = BORDER_CONSTANT, _scalar(borderValue)
    return _call("warpPerspective", _kept(image), _RESULT, matrix, _size(size_wh), flags, *border)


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
    _call("fillConvexPoly", filled := _mat(image), points, _scalar(color), opencv.LINE_8, shift)
    image[:] = _array(filled)


def contourArea(points: Array) -> Any:
    return _call("contourArea", points)


def isContourConvex(points: Array) -> Any:
    return _call("isContourConvex", points)


def convexHull(points: Array) -> Any:
    return _call("convexHull", points, _RESULT).reshape(-1, 1, 2)


def intersectConvexConvex(first: Array, second: Array) -> tuple[float, Array]:
    area = _call("intersectConvexConvex", first, second, shared := opencv.Mat.new())
    return area, _array(shared)


def getPerspectiveTransform(source: Array, target: Array) -> Array:
    return _array(_call("getPerspectiveTransform", source, target))


def getRotationMatrix2D(center_xy: Sequence[float], degrees: float, scale: float) -> Array:
    return _array(opencv.getRotationMatrix2D(opencv.Point.new(*center_xy), float(degrees), scale))
