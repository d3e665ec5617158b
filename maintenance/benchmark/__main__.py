import argparse

import pyagrum
from threadpoolctl import threadpool_limits

from maintenance.benchmark import (
    classifiers,
    grading,
    inference,
    notebooks,
    notes_building,
    quizzes,
    reading,
    sampling,
    scaling,
    site_answers,
    site_widgets,
)

SECTIONS = {
    "query": inference.first_query,
    "marginals": inference.all_marginals,
    "sampling": sampling.drawing,
    "fitting": sampling.fitting,
    "naive-bayes": classifiers.fit_and_predict,
    "scaling": scaling.tenfold,
    "reading": reading.two_million_cells,
    "imports": notebooks.imports,
    "chapters": notebooks.chapters,
    "widgets": notebooks.widgets,
    "site-answers": site_answers.exporting,
    "site-widgets": site_widgets.redrawing,
    "notes": notes_building.whole_and_one_chapter,
    "practice": quizzes.one_problem,
    "quiz": quizzes.many_versions,
    "grading": grading.hundred_submissions,
}

parser = argparse.ArgumentParser(prog="benchmark", description="Measure the workbook, on Linux.")
parser.add_argument("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
chosen = parser.parse_args().sections or list(SECTIONS)
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"there is no section {unknown.pop()!r}")
pyagrum.setNumberOfThreads(1)
with threadpool_limits(1):
    for section in chosen:
        print(f"\n## {section}\n", flush=True)
        SECTIONS[section]()
