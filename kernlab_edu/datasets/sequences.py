"""Generated strings, half of which hide a word."""

import numpy as np

from .._validation import InputError, check_whole
from .dataset import Dataset


def motif(
    n: int = 100,
    *,
    length: int = 30,
    word: str = "gattacca",
    mutations: int = 0,
    insertions: int = 0,
    seed: int = 0,
) -> Dataset:
    """Random strings of a, c, g and t. In those labelled +1, a `word` is planted at a random place.

    Each copy of the word has `mutations` of its letters changed, and then `insertions` random
    letters slipped inside it. The classes alternate down the rows. These are not real DNA.

    >>> X, y = motif(2)
    >>> ["gattacca" in s for s in X], y
    ([True, False], array([ 1, -1]))
    """
    y = np.resize([1, -1], check_whole("n", n, 2))
    rng, letters = np.random.default_rng(check_whole("seed", seed, 0)), list("acgt")
    if not isinstance(word, str) or len(word) < 2 or set(word) - set(letters):
        raise InputError(f"word must be two or more of the letters a, c, g and t, not {word!r}.")
    mutations, extra = (
        check_whole("mutations", mutations, 0),
        check_whole("insertions", insertions, 0),
    )
    if mutations > len(word):
        raise InputError(f"A word of {len(word)} letters cannot take {mutations} mutations.")
    X = rng.choice(letters, (len(y), check_whole("length", length, len(word) + extra)))
    for row in X[::2]:
        copy = list(word)
        for i in rng.choice(len(word), mutations, replace=False):
            copy[i] = rng.choice([letter for letter in letters if letter != copy[i]])
        for _ in range(extra):
            copy.insert(rng.integers(1, len(copy)), rng.choice(letters))
        start = rng.integers(len(row) - len(copy) + 1)
        row[start : start + len(copy)] = copy
    return Dataset(np.array(["".join(row) for row in X], dtype=object), y, ("sequence",))
