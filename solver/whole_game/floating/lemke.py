"""An equilibrium of a game whose payoffs are linear in everyone's weights, by Lemke's method."""

import numpy as np

from solver.whole_game.arrays import Floats, Ints

_PIVOTS, _WORK = 20_000, 10**9  # the work of a pivot is the square of the size


def balanced_weights(payoffs: Floats, slopes: Floats, owners: Ints) -> Floats | None:
    """Weights w, summing to 1 for each owner, that rest only on their best of payoffs + slopes·w.

    None if rounding or the bound on work ends the search.
    """
    owns = (owners == np.unique(owners)[:, None]).astype(float)  # (owners, weights): 1 or 0
    scale = abs(slopes).max() or 1
    # As costs, all made positive: for those Lemke's path cannot run off to infinity.
    costs, matrix = (payoffs.max() - payoffs) / scale + 1, 2 - slopes / scale
    found = _complementary(
        np.block([[matrix, -owns.T], [owns, np.zeros((len(owns), len(owns)))]]),
        np.concatenate([costs, -np.ones(len(owns))]),
    )
    if found is None:
        return None
    weights = found[: len(owners)].clip(0)
    sums = np.einsum("op,o->p", owns, (owns * weights).sum(axis=1))
    return weights / sums if abs(sums - 1).max() < 1e-6 else None


def _complementary(matrix: Floats, offset: Floats) -> Floats | None:
    """z ≥ 0 with s = matrix·z + offset ≥ 0 and z·s = 0."""
    size = len(offset)
    cover = 1 + np.sqrt(np.arange(size) / size)  # uneven, so that no two rows tie
    tableau = np.column_stack([np.eye(size), -matrix, -cover, offset])  # s, z, the helper, values
    basis, helper = np.arange(size), 2 * size  # by row, the column that it solves for
    entering, row = helper, (offset / cover).argmin()
    for _ in range(min(_PIVOTS, _WORK // size**2)):
        pivot = tableau[row] / tableau[row, entering]
        tableau -= np.outer(tableau[:, entering], pivot)
        tableau[row] = pivot
        leaving, basis[row] = basis[row], entering
        if leaving == helper:
            values = np.zeros(2 * size)
            values[basis] = tableau[:, -1]
            return values[size:]
        entering = (leaving + size) % (2 * size)  # its complement: z for s, and s for z
        (blocking,) = np.nonzero(tableau[:, entering] > 1e-11)
        if not len(blocking):
            return None
        row = blocking[(tableau[blocking, -1] / tableau[blocking, entering]).argmin()]
    return None
