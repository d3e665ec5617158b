"""A lecturer's small chapter, for the tests of decks."""

from pathlib import Path

from built_notes import built, write_chapter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

STORED = (Path(__file__).with_name("stored") / "deck_format_1.md").read_text(encoding="utf-8")
CELLS = [
    new_markdown_cell("# 30 · Rain\n\nText.\n\n| a |\n|---|\n| b |\n\n$$x = y$$", id="words"),
    new_code_cell("def half(x):\n    return x / 2\n\n\nrain = half(0.702)", id="code"),
    new_code_cell("print(rain)", id="result", outputs=[new_output("stream", text="0.351\n")]),
    new_markdown_cell("### Exercise 3.2\n\nA question.", metadata={"tags": ["question"]}),
    new_code_cell('answer = ...\ncheck("3.2", answer)', metadata={"tags": ["exercise"]}),
]


def built_deck(folder, deck, cells=CELLS):
    out = built(folder / "out", write_chapter(folder / "course", "30_rain", cells, deck))
    return out / "slides" / "30_rain.html"
