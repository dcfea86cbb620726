"""Charts of chances and samples. Each is a `Chart`: a picture, and the same thing in words."""

from muppetnb.charts.chains import chain_diagram
from muppetnb.charts.chart import Chart
from muppetnb.charts.outcome_bars import bars, exact_bars, sample_bars
from muppetnb.charts.samples import convergence, many_classes
from muppetnb.charts.tables import draw_table
from muppetnb.charts.trees import draw_tree
from muppetnb.charts.venns import draw_venn

__all__ = [
    "Chart",
    "bars",
    "chain_diagram",
    "convergence",
    "draw_table",
    "draw_tree",
    "draw_venn",
    "exact_bars",
    "many_classes",
    "sample_bars",
]
