"""The colours and the font of every picture, and the settings that make matplotlib match them."""

from typing import Any

# Every picture brings its own paper, so it reads the same in a light and a dark theme.
PAPER, INK, MUTED, RULE, WASH = "#ffffff", "#1c2430", "#5a6572", "#b8c0ca", "#eef1f5"
BLUE, PALE_BLUE, ORANGE, PALE_ORANGE = "#1b66a8", "#d6e7f6", "#b85400", "#fde3c8"
GREEN, PALE_GREEN, PURPLE, PALE_PURPLE = "#2b7a4b", "#dcefe2", "#7a4fa3", "#eadff4"
FONT = "Arial, Helvetica, Liberation Sans, sans-serif"

# Those of Windows, macOS and Linux. An older matplotlib lists Noto Sans CJK only as JP.
CHINESE_FONTS = ["Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"]
CHINESE_FONTS += ["Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Zen Hei"]

CHART_STYLE: dict[Any, Any] = {
    "figure.facecolor": PAPER,
    "figure.constrained_layout.w_pad": 0.15,
    "figure.constrained_layout.h_pad": 0.12,
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#dde2e8",
    "lines.linewidth": 2,
    "legend.frameon": False,
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, GREEN, PURPLE, MUTED]})",
    # Text stays text, for the browser to set in any script, and element ids stay the same.
    "svg.fonttype": "none",
    "svg.hashsalt": "bayes-workbook",
}
