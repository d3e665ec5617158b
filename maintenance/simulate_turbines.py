"""Write the capstone assignment's records, from the process that its students must discover."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

OUT = Path(__file__).resolve().parent.parent / "notebooks/assignments/source/capstone/turbines.csv"
TURBINES = 4000


def main() -> None:
    random = np.random.default_rng(0)

    def happens(chance: ArrayLike) -> NDArray[np.bool_]:
        return np.less(random.random(TURBINES), chance)

    coastal, old = happens(0.45), happens(0.4)
    serviced = happens(np.where(coastal, 0.85, 0.15))
    wear = 1 - 0.95 * np.where(coastal, 0.3, 1) * np.where(old, 0.8, 1)
    worn = happens(wear * np.where(serviced, 0.6, 1))
    shaking = random.lognormal(np.where(worn, 1.75, 1.15), 0.3).round(1)
    metal = happens(np.where(worn, 0.85, 0.1))
    failed = happens(np.where(worn, 0.5, 0.01))

    facts = {"coastal": coastal, "old": old, "serviced": serviced, "worn": worn}
    facts |= {"metal": metal, "failed": failed}
    records = pd.DataFrame({name: np.where(fact, "yes", "no") for name, fact in facts.items()})
    records.insert(4, "shaking", shaking)
    records["shaking"] = records["shaking"].mask(happens(0.08))
    records["metal"] = records["metal"].mask(happens(0.25))
    records.to_csv(OUT, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
