"""The widgets of the site: the size of their frames, and how long a reader waits for one."""

import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median

from course_tools.notes import build_notes
from maintenance.benchmark.measuring import heading, row
from maintenance.benchmark.notebooks import CHAPTERS
from maintenance.jupyterlab_driver import browser_page

# Times each move until its picture has been painted. The first move has to load the frames.
_MOVE = """async figure => {
    const controls = [...figure.querySelectorAll("input, select")], image = figure.querySelector("img");
    const painted = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    figure.closest("details")?.setAttribute("open", "");
    figure.scrollIntoView();
    const times = [];
    for (let move = 0; move <= 30; move++) {
        await new Promise((go) => setTimeout(go, move === 1 ? 1000 : 30));
        const control = controls[move % controls.length], began = performance.now();
        if (control.type === "checkbox") control.checked = !control.checked;
        else control.value = (+control.value + 1) % (control.length ?? +control.max + 1);
        control.dispatchEvent(new Event("input", {bubbles: true}));
        while (figure.dataset.shows === "loading") await painted();
        if (!image.hidden) await image.decode();
        await painted();
        times.push(performance.now() - began);
    }
    return times;
}"""


def redrawing() -> None:
    """From disk, in Chromium, on a screen 375 pixels wide."""
    with tempfile.TemporaryDirectory() as scratch:
        notes = Path(scratch, "notes")
        with redirect_stdout(StringIO()):
            build_notes(notes)
        measure(notes)


def measure(notes: Path) -> None:
    heading("Chapter and widget", "Files", "kB", "First move, ms", "Median ms", "Slowest ms")
    with browser_page(375, 667) as page:
        for path in CHAPTERS:
            page.goto((notes / "chapters" / f"{path.stem}.html").as_uri())
            page.evaluate("Promise.all([mathsReady, picturesReady()])")
            for number, figure in enumerate(page.locator(".widget.live").all(), start=1):
                files = list((notes / str(figure.get_attribute("data-frames"))).iterdir())
                size = round(sum(file.stat().st_size for file in files) / 1000)
                first, *times = map(round, figure.evaluate(_MOVE))
                row(
                    f"{path.name[:2]}, {number}",
                    len(files),
                    size,
                    first,
                    round(median(times)),
                    max(times),
                )
