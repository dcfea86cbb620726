"""Charts of chances and samples. Each is a `Chart`: a picture, and the same thing in words."""

from muppetnb.art.charts.chains import chain_diagram
from muppetnb.art.charts.chart import Chart
from muppetnb.art.charts.outcome_bars import bars, exact_bars, sample_bars
from muppetnb.art.charts.samples import convergence, many_classes
from muppetnb.art.charts.tables import draw_table
from muppetnb.art.charts.trees import draw_tree
from muppetnb.art.charts.venns import draw_venn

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
