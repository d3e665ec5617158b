"""Measure how much of Alarm's graph is recovered from 10,000 of its own samples."""

import time

import course_utils as cu


def main() -> None:
    alarm = cu.load_alarm()
    for seed in range(10):
        sample = alarm.sample(10_000, seed)
        one_climb = cu.learn_structure(sample, restarts=0)
        start = time.perf_counter()
        searched = cu.learn_structure(sample, progress=False)
        seconds = time.perf_counter() - start
        before, after = (len(cu.graph_differences(g, alarm.graph)) for g in (one_climb, searched))
        print(f"sample {seed}: one climb {before} edits, full search {after} in {seconds:.1f} s")


if __name__ == "__main__":
    main()
