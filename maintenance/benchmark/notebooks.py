"""What a student waits for: the imports, a chapter, a widget, and the tests of all the outputs."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat

from course_tools.course_files import chapters as all_notebooks
from maintenance.benchmark.measuring import heading, row
from maintenance.jupyterlab_driver import browser_page, enter, open_chapter, run_all, served
from maintenance.refresh_outputs import execute

CHAPTERS = [path for path in all_notebooks() if path.name[:2].isdigit()]

# Moves a widget's controls in turn, and times each move until the new picture has been painted.
_MOVE_CONTROLS = """async widget => {
    const picture = () => widget.querySelector('img, [role=alert]')?.outerHTML;
    const frame = () => new Promise(requestAnimationFrame);
    const controls = [...widget.querySelectorAll('select, input[type=checkbox], textarea, .noUi-handle')];
    const times = [];
    widget.scrollIntoView();
    for (let move = 0; move < 20; move++) {
        const control = controls[Math.floor(move / 4) % controls.length], before = picture();
        await new Promise(done => setTimeout(done, 100));
        const began = performance.now();
        if (control.matches('select')) {
            control.selectedIndex = (control.selectedIndex + 1) % control.length;
            control.dispatchEvent(new Event('change', {bubbles: true}));
        } else if (control.matches('textarea')) {
            control.value += ' ' + ['game', 'car', 'free', 'space', 'call', 'team'][move % 6];
            control.dispatchEvent(new Event('input', {bubbles: true}));
        } else if (control.matches('input')) {
            control.click();
        } else {
            if (control.ariaValueNow === control.ariaValueMax) control.key = 'ArrowLeft';
            if (control.ariaValueNow === control.ariaValueMin) control.key = 'ArrowRight';
            const key = control.key ?? 'ArrowRight';
            control.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
        }
        while (picture() === before && performance.now() - began < 1000) await frame();
        if (picture() === before) continue;  // Some moves rightly change nothing.
        await widget.querySelector('img')?.decode();
        await frame();
        times.push(performance.now() - began);
    }
    return times;
}"""


def imports() -> None:
    """The processor time of a new Python, as the median of eleven turns."""
    statements = [
        "import pandas, IPython",
        "from course_utils import Table, check",
        "from course_utils import BayesNet",
        "from course_utils import NaiveBayes",
        "from course_utils import *",
    ]
    with tempfile.TemporaryDirectory() as bytecode:
        # The first turn fills this folder with bytecode, as pip does when it installs a package.
        variables = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        _, *turns = ([_seconds_of(code, variables) for code in statements] for _ in range(12))
    medians = [median(times) for times in zip(*turns, strict=True)]
    heading("Statement", "Seconds", "× the first")
    for statement, seconds in zip(statements, medians, strict=True):
        row(f"`{statement}`", seconds, seconds / medians[0])


def _seconds_of(code: str, variables: dict[str, str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code], env=variables, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def chapters() -> None:
    """By the clock, with the time that a new kernel takes to start."""
    heading("Chapter", "Seconds")
    for path in CHAPTERS:
        began = time.perf_counter()
        execute(nbformat.read(path, as_version=4), path.parent)
        row(path.name[:2], time.perf_counter() - began)
    began, folder = time.perf_counter(), CHAPTERS[0].parent
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", str(folder)], check=True, capture_output=True
    )
    row("nbval on every notebook", time.perf_counter() - began)


def widgets() -> None:
    heading("Chapter and widget", "Median ms", "Slowest ms")
    with (
        tempfile.TemporaryDirectory() as scratch,
        served(Path(scratch), whole_page=False) as url,
        browser_page() as page,
    ):
        enter(page, url)
        for path in CHAPTERS:
            notebook = open_chapter(page, path.name)
            run_all(page)
            views = notebook.locator(".jp-OutputArea-output > .widget-vbox")
            views.first.wait_for(state="attached")
            for number, view in enumerate(views.all(), start=1):
                times = view.evaluate(_MOVE_CONTROLS)
                row(f"{path.name[:2]}, {number}", round(median(times)), round(max(times)))
