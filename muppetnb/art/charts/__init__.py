"""Charts of chances and samples. Each is a `Chart`: a picture, and the same thing in words."""

from muppetnb.art.charts.chains import chain_diagram
from muppetnb.art.charts.chart import Chart
from muppetnb.art.charts.estimates import convergence, many_classes
from muppetnb.art.charts.outcome_bars import bars
from muppetnb.art.charts.tables import two_way_table
from muppetnb.art.charts.trees import tree

__all__ = ["Chart", "bars", "chain_diagram", "convergence", "many_classes", "tree", "two_way_table"]
