"""Measure NaiveBayes: held-out accuracy on each data set, and memory on a large corpus."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, cross_val_score

import course_utils as cu


def cross_validated(table: pd.DataFrame, label: str, seed: int) -> float:
    model = cu.NaiveBayes()
    folds = StratifiedKFold(10, shuffle=True, random_state=seed)
    return float(cross_val_score(model, table.drop(columns=label), table[label], cv=folds).mean())


def newsgroups(seed: int) -> float:
    """The posts come with their own split, so the seed plays no part."""
    parts = dict(list(cu.load_newsgroups().groupby("part")))
    model = cu.NaiveBayes().fit(parts["train"][["words"]], parts["train"]["topic"])
    return float(model.score(parts["test"], parts["test"]["topic"]))


def digits(seed: int) -> float:
    table = load_digits(as_frame=True).frame
    # Corner pixels are nearly always blank, and would pass for 0/1 flags in some folds.
    model = cu.NaiveBayes(features=dict.fromkeys(table.columns[:-1], cu.Gaussian()))
    folds = StratifiedKFold(10, shuffle=True, random_state=seed)
    return float(cross_val_score(model, table.iloc[:, :-1], table["target"], cv=folds).mean())


MEASURES: dict[str, Callable[[int], float]] = {
    "votes": lambda seed: cross_validated(cu.load_votes(), "party", seed),
    "penguins": lambda seed: cross_validated(cu.load_penguins(), "species", seed),
    "cleveland": lambda seed: cross_validated(cu.load_cleveland(), "disease", seed),
    "sms": lambda seed: cross_validated(cu.load_sms(), "label", seed),
    "newsgroups": newsgroups,
    "digits": digits,
}


def corpus_memory(presence: bool, size: int = 100_000, length: int = 200) -> str:
    """The process's peak memory on Linux, after fitting and predicting random documents."""
    import resource  # Windows has no such module, and the tests import this file.

    generator = np.random.default_rng(0)
    words = np.array(
        [
            f"w{number:x}".translate(str.maketrans("0123456789", "ghijklmnop"))
            for number in range(size)
        ]
    )
    texts = [" ".join(generator.choice(words, length).tolist()) for _ in range(size)]
    model = cu.NaiveBayes(features={"text": cu.Words(presence)})
    model.fit(texts, generator.integers(20, size=size)).predict(texts)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return f"{model.kinds_['text']}, {size:,} documents of {length} words: {peak / 1e6:.0f} MB"


def main() -> None:
    for name, measure in MEASURES.items():
        results = [measure(seed) for seed in range(10)]
        print(
            f"{name:11} mean {np.mean(results):.3f}, from {min(results):.3f} to {max(results):.3f}"
        )
    for presence in (False, True):
        print(corpus_memory(presence))


if __name__ == "__main__":
    main()
