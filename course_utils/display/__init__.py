"""Pictures, charts and widgets. Importing this gives the mathematics its look in a notebook."""

from course_utils.display import views
from course_utils.display.balance import draw_balance, explore_message
from course_utils.display.chains import explore_weather
from course_utils.display.charts import chart
from course_utils.display.convergence import explore_learning, explore_sampling
from course_utils.display.costs import explore_decision
from course_utils.display.crowd import draw_crowd
from course_utils.display.dots import draw_dots
from course_utils.display.explorers import (
    explore_classifier,
    explore_crowd,
    explore_network,
    explore_overlap,
    explore_share,
    explore_table,
)
from course_utils.display.factors import draw_factors
from course_utils.display.graphs import draw_differences, draw_graph
from course_utils.display.images import draw_images
from course_utils.display.mosaic import draw_mosaic
from course_utils.display.network import draw_network, draw_tables
from course_utils.display.paths import draw_separation, explore_separation
from course_utils.display.regions import draw_regions, explore_regions
from course_utils.display.search import explore_query
from course_utils.display.steps import explore_elimination
from course_utils.display.threshold import explore_threshold
from course_utils.display.tree import draw_tree

views.show_fractions_as_decimals()

__all__ = [
    "chart",
    "draw_balance",
    "draw_crowd",
    "draw_differences",
    "draw_dots",
    "draw_factors",
    "draw_graph",
    "draw_images",
    "draw_mosaic",
    "draw_network",
    "draw_regions",
    "draw_separation",
    "draw_tables",
    "draw_tree",
    "explore_classifier",
    "explore_crowd",
    "explore_decision",
    "explore_elimination",
    "explore_learning",
    "explore_message",
    "explore_network",
    "explore_overlap",
    "explore_query",
    "explore_regions",
    "explore_sampling",
    "explore_separation",
    "explore_share",
    "explore_table",
    "explore_threshold",
    "explore_weather",
]
