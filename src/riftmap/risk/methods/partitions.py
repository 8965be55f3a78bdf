"""Methods built on k-means. Each costs rows × metrics × clusters for every iteration."""

from typing import NamedTuple

import numpy as np

from riftmap.risk.centroids import Centroids
from riftmap.risk.clustering import k_means, nearest, steady
from riftmap.risk.sample import Floats, Indices, RiskVerdict, Sample
from riftmap.risk.scaling import scaled
from riftmap.risk.settings import RiskSettings
from riftmap.risk.thresholds import cluster_means, excess, label_by_thresholds
from riftmap.support.errors import RiftmapError

MAX_CLUSTERS = 20
DENSE_SHARE = 0.02  # of the rows: a quad tree's cell with fewer starts no cluster
CROWDED_SHARE = 0.3  # and one with more is split
MAX_DEPTH = 12
CLOSE_SHARE = 0.25  # of the rows' spread: cells whose means are nearer are merged
CLUSTERS_PER_KIND = 8
MAX_ROUNDS = 100


class _Split(NamedTuple):
    """What splitting a cluster in two adds to the BIC, and the two centres."""

    gain: float
    centres: Floats


def kmeans(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Aziz, Khan and Nadeem (2021): Elkan's k-means with two clusters and 100 starts.

    The cluster whose scaled centroid has the larger mean is the faulty one.
    """
    centroids = settings.centroids or Centroids.fit(
        sample, scaling=settings.scaling, distance=settings.distance, seed=settings.seed
    )
    score = centroids.scores(sample)
    return RiskVerdict(score, score > 0, "nearer to the faulty centroid")


def x_means(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Catal, Sevim and Diri (2009): from two clusters, split each for as long as its BIC improves; label by limits."""
    points = scaled(sample.matrix(), settings.scaling)
    with steady():
        centres, clusters = k_means(points, 2, settings.seed, n_init=3)
        while len(centres) < MAX_CLUSTERS:
            splits = [_split(points[clusters == index], settings.seed) for index in range(len(centres))]
            best = sorted(range(len(splits)), key=lambda index: -splits[index].gain)[: MAX_CLUSTERS - len(centres)]
            chosen = [index for index in best if splits[index].gain > 0]
            if not chosen:
                break
            start = np.vstack([np.delete(centres, chosen, axis=0), *(splits[index].centres for index in chosen)])
            centres, clusters = k_means(points, len(start), settings.seed, init=start)
    return label_by_thresholds(sample, clusters)


def quad_tree(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Bishnu and Bhattacherjee (2012): the means of a quad tree's dense cells start k-means; label by limits."""
    points = scaled(sample.matrix(), settings.scaling)
    cells = _dense_cells(points, points.min(axis=0), points.max(axis=0), len(points), 0) or [points]
    close = CLOSE_SHARE * np.sqrt(points.var(axis=0).sum())
    merged: list[Floats] = []
    for cell in sorted(cells, key=len, reverse=True):
        gaps = [np.linalg.norm(other.mean(axis=0) - cell.mean(axis=0)) for other in merged]
        if gaps and min(gaps) <= close:
            merged[np.argmin(gaps)] = np.vstack([merged[np.argmin(gaps)], cell])
        else:
            merged.append(cell)
    start = np.array([cell.mean(axis=0) for cell in merged])
    if len(start) == 1 < len(points):  # one cluster could flag only all rows or none
        start = np.vstack([start, points[np.linalg.norm(points - start, axis=1).argmax()]])
    with steady():
        return label_by_thresholds(sample, k_means(points, len(start), settings.seed, init=start).clusters)


def seeded(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Seliya and Khoshgoftaar (2007): k-means in which a few labelled rows seed clusters and stay in them.

    A cluster takes its seeds' label, and one without seeds is labelled by limits. Scores above 1 are those of faulty
    seeds' clusters, and scores below -1 those of clean ones.
    """
    if not settings.known:
        raise RiftmapError("The seeded method needs a few labels. Give --seeds FILE, with a name and a label a row.")
    points = scaled(sample.matrix(), settings.scaling)
    pinned = np.full(len(points), -1)
    starts: list[Floats] = []
    bias: list[int] = []
    with steady():
        for label, lean in ((True, 2), (False, -2)):
            if rows := sorted(row for row, known in settings.known.items() if known == label):
                centres, clusters = k_means(points[rows], CLUSTERS_PER_KIND, settings.seed)
                used, clusters = np.unique(clusters, return_inverse=True)
                pinned[rows] = len(starts) + clusters
                starts += list(centres[used])
                bias += [lean] * len(used)
        free = k_means(points, min(CLUSTERS_PER_KIND, 1 + len(points) // 50), settings.seed).centres
        clusters = _constrained(points, np.vstack([*starts, free]), pinned)
    past = excess(sample, clusters)
    score = np.array(bias + [0] * len(free))[clusters] + past / (1 + np.abs(past))
    return RiskVerdict(score, score > 0, "in a cluster with faulty seeds, or whose centre passes a limit")


def _constrained(points: Floats, centres: Floats, pinned: Indices) -> Indices:
    clusters = pinned
    for _ in range(MAX_ROUNDS):
        before = clusters
        clusters = np.where(pinned >= 0, pinned, nearest(points, centres))
        if np.array_equal(before, clusters):
            break
        filled = np.bincount(clusters, minlength=len(centres)) > 0
        centres = np.where(filled[:, None], cluster_means(points, clusters, len(centres)), centres)
    return clusters


def _split(points: Floats, seed: int) -> _Split:
    if len(points) < 4 or not np.ptp(points, axis=0).any():
        return _Split(0.0, points[:0])
    centres, halves = k_means(points, 2, seed)
    return _Split(_bic(points, halves) - _bic(points, np.zeros_like(halves)), centres)


def _bic(points: Floats, clusters: Indices) -> float:
    """Pelleg and Moore's criterion, for spherical Gaussians of one variance."""
    rows, dimensions = points.shape
    sizes = np.bincount(clusters)
    sizes = sizes[sizes > 0]
    squares = ((points - cluster_means(points, clusters)[clusters]) ** 2).sum()
    freedom = dimensions * (rows - len(sizes))
    variance = max(squares / freedom, np.finfo(float).tiny)
    likelihood = sizes @ np.log(sizes / rows) - rows * dimensions / 2 * np.log(2 * np.pi * variance) - freedom / 2
    return float(likelihood - len(sizes) * (dimensions + 1) / 2 * np.log(rows))


def _dense_cells(points: Floats, low: Floats, high: Floats, total: int, depth: int) -> list[Floats]:
    """Halves a crowded cell along every axis at once. Only the corners that hold rows are ever made."""
    if len(points) < DENSE_SHARE * total:
        return []
    if len(points) <= CROWDED_SHARE * total or depth == MAX_DEPTH:
        return [points]
    middle = (low + high) / 2
    upper = points > middle
    _, place, sizes = np.unique(np.packbits(upper, axis=1), axis=0, return_inverse=True, return_counts=True)
    cells = []
    for corner in np.flatnonzero(sizes >= DENSE_SHARE * total):
        inside = place.ravel() == corner
        side = upper[inside.argmax()]
        cells += _dense_cells(
            points[inside], np.where(side, middle, low), np.where(side, high, middle), total, depth + 1
        )
    return cells or [points]
