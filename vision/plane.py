"""Recovers the table's plane from the fact that all cards are rectangles of one size."""

import numpy as np

from vision.arrays import Floats, homography_between, project
from vision.rectify import CARD_XY

_CARD_COMPLEX = CARD_XY @ (1, 1j)
#: How far a well-seen corner is usually off, in card widths.
_CORNER_NOISE = 0.015
#: The ways to change a homography that are not a mere shift or turn.
_CHANGES = ((0, 0), (1, 1), (0, 1), (2, 0), (2, 1))


def fit_plane(outlines_xy: Floats) -> Floats:
    """Gives the homography from the photo to the table, in card widths, from N×4×2 upright outlines."""
    centers = outlines_xy.mean(1)
    central = np.argsort(np.linalg.norm(centers - np.median(centers, 0), axis=1))[:4]
    starts = [homography_between(outlines_xy[index], CARD_XY) for index in central]
    to_table = min(starts, key=lambda start: float(np.median(np.abs(_misfit(project(start, outlines_xy))))))
    for _ in range(6):  # Gauss-Newton, giving less weight to cards that fit badly
        on_table = project(to_table, outlines_xy)
        misfit = _misfit(on_table)
        weights = 1 / np.hypot(1, np.linalg.norm(misfit, axis=1, keepdims=True) / 0.06)
        nudged = _misfit(np.concatenate([project(nudge, on_table) for nudge in _NUDGES])).reshape(-1, *misfit.shape)
        jacobian = ((nudged - misfit) * weights).reshape(len(_NUDGES), -1).T / _NUDGE
        step = np.linalg.solve(jacobian.T @ jacobian + 1e-3 * np.eye(5), -jacobian.T @ (misfit * weights).ravel())
        to_table = _changed(step) @ to_table
        if np.abs(step).max() < 1e-3:
            break
    return to_table


def headings(outlines_xy: Floats) -> Floats:
    """Gives for each outline on the table, the unit complex number that turns an upright card onto it."""
    match = (outlines_xy @ (1, 1j)) @ _CARD_COMPLEX.conj()
    return np.asarray(match / (np.abs(match) + 1e-12))


def shape_errors(outlines_xy: Floats) -> Floats:
    """Gives for each outline on the table, how far its corners lie from a true card's, on average."""
    return np.asarray(np.linalg.norm(_misfit(outlines_xy), axis=1) / 2)


def nearest_card(corners_xy: Floats, trust: Floats) -> Floats:
    """Gives the true card's outline nearest to this one. A corner that the others contradict loses its trust."""
    points = placed = corners_xy @ (1, 1j)
    for _ in range(6):
        weights = trust / (1 + (np.abs(placed - points) / _CORNER_NOISE) ** 2)
        weights /= weights.sum()
        card = _CARD_COMPLEX - weights @ _CARD_COMPLEX
        placed = weights @ points + card * np.exp(1j * np.angle((weights * points) @ card.conj()))
    return np.column_stack([placed.real, placed.imag])


def _changed(amounts: Floats) -> Floats:
    change = np.eye(3)
    change[tuple(zip(*_CHANGES, strict=True))] += amounts
    return change


_NUDGE = 1e-5
_NUDGES = [_changed(amounts) for amounts in np.eye(len(_CHANGES)) * _NUDGE]


def _misfit(outlines_xy: Floats) -> Floats:
    """Gives how far the corners lie from those of the best-placed true card, as N×8."""
    points = outlines_xy @ (1, 1j)
    misfit = points - points.mean(1, keepdims=True) - headings(outlines_xy)[:, None] * _CARD_COMPLEX
    return np.hstack([misfit.real, misfit.imag])
