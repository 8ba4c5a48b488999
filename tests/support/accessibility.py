"""axe-core, run on a page as it stands."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# A button that is fading in has no one contrast.
_NO_FADES = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { transition: none !important }");
    document.adoptedStyleSheets.push(sheet);
}"""


def violations(page):
    """What axe finds wrong, a line for each element at fault."""
    assert AXE.exists(), "axe-core is missing; `make test` installs it"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
        page.evaluate(_NO_FADES)
    # Preloading would fetch the style sheets again, which a page opened from a disk may not.
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then((r) => r.violations)")
    return [f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}" for rule in found for node in rule["nodes"]]
