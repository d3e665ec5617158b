"""What ten times as much work costs."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from course_utils import fit_network, hidden_markov, load_alarm
from maintenance.benchmark import classifiers
from maintenance.benchmark.measuring import Work, heading, race, row

WEATHER = {"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}
UMBRELLA = {"sun": {"yes": 0.2, "no": 0.8}, "rain": {"yes": 0.9, "no": 0.1}}
ROUNDS = 25  # With five, the same ratio can come out anywhere from 9 to 16.


def tenfold() -> None:
    alarm = load_alarm()

    def on_a_chain(method: str, *asked: str) -> Callable[[int], Work]:
        def prepare(steps: int) -> Work:
            seen = {f"seen {t}": "yes" if t % 3 else "no" for t in range(1, steps + 1)}
            return partial(getattr(chain(steps)(), method), *asked, given=seen)

        return prepare

    def chain(steps: int) -> Work:
        return partial(hidden_markov, {"sun": 0.5, "rain": 0.5}, WEATHER, UMBRELLA, steps)

    def classify(make: Callable[[int], classifiers.Data]) -> Callable[[int], Work]:
        return lambda rows: partial(classifiers.by_us, *make(rows))

    works: dict[str, tuple[int, Callable[[int], Work]]] = {
        "Naive Bayes, strings": (100_000, classify(classifiers.strings)),
        "Naive Bayes, Gaussian": (100_000, classify(classifiers.measurements)),
        "Naive Bayes, text": (20_000, classify(classifiers.texts)),
        "Sampling Alarm": (100_000, lambda rows: partial(alarm.sample, rows)),
        "Fitting Alarm": (
            100_000,
            lambda rows: partial(fit_network, alarm.sample(rows).astype(str), alarm.graph),
        ),
        "Hidden Markov model, building": (1000, chain),
        "Hidden Markov model, a query": (1000, on_a_chain("query", "state 1")),
        "Hidden Markov model, all marginals": (1000, on_a_chain("marginals")),
        "Hidden Markov model, most likely": (1000, on_a_chain("most_likely")),
    }
    heading("Work", "Rows or steps", "× time", "× memory")
    for name, (size, prepare) in works.items():
        small, large = prepare(size), prepare(10 * size)
        # Ten small runs against one large, so that both pay their share of garbage collection.
        ten, one = race({"ten": partial(_ten_times, small), "one": large}, ROUNDS).values()
        memory = _allocated(large) / _allocated(small)
        row(name, f"{size:,} to {10 * size:,}", 10 * one.seconds / ten.seconds, memory)


def _ten_times(work: Work) -> None:
    for _ in range(10):
        work()


def _allocated(work: Work) -> int:
    """The peak by Python's own count, which is exact even when it is small."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
