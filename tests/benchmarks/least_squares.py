"""Ridge regression, for the fits."""

from operator import mul


def least_squares(columns, target, firmness=1e-6):
    """The factor for each column. `firmness` holds them towards nothing."""
    names = list(columns)
    products = {a: {b: sum(map(mul, columns[a], columns[b])) for b in names} for a in names}
    pulls, found = {it: sum(map(mul, columns[it], target)) for it in names}, dict.fromkeys(names, 0.0)
    for name in names * 500:
        others = sum(products[name][it] * found[it] for it in names if it != name)
        found[name] = (pulls[name] - others) / (products[name][name] + firmness)
    return found
