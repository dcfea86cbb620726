"""axe-core, run on one widget."""

from pathlib import Path

import pytest

VIOLATIONS = "async panel => (await axe.run(panel, {resultTypes: ['violations']})).violations"
AXE = Path(__file__).parents[2] / "build/node_modules/axe-core/axe.min.js"


def serious_findings(panel):
    """What axe rates serious or critical inside a Playwright locator."""
    if not AXE.exists():
        pytest.skip("axe-core was not found. Get it with: npm install --prefix build axe-core")
    panel.page.wait_for_timeout(400)  # colours fade in
    if not panel.page.evaluate("'axe' in window"):
        panel.page.evaluate(f"() => {{ {AXE.read_text()} }}")
    return [
        f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
        for violation in panel.evaluate(VIOLATIONS)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
