"""Looking a screen over: for what axe finds, and for anything cut off or spilling."""

from axe_playwright_python.sync_playwright import Axe

LONG_NAMES = [
    *("Maximiliana Wolfeschlegelsteinhausenberg", "Bartholomew", "Great-Aunt Philomena"),
    *("Christopher", "Christabella", "Zoë", "عبد الرحمن", "Grandpa Joe"),
]
# Width, height, and the text's size in percent.
SHAPES = [(320, 568, 100), (664, 390, 100), (390, 664, 200), (320, 568, 200)]

# A name may end in an ellipsis, but a figure is shown whole, on one line and inside its box.
_CUT_FIGURES = """() => {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".unseen, .copyable, textarea, option, [inert]")) continue;
    for (const figure of text.data.matchAll(/[+−]?\\d+([.,]\\d+)*/g)) {
      const range = new Range();
      range.setStart(text, figure.index);
      range.setEnd(text, figure.index + figure[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      if (!pieces.length) continue;
      const { left, right } = range.getBoundingClientRect();
      let error = pieces.some((piece) => piece.top >= pieces[0].bottom - 6) && "broken";
      for (let box = parent; box && !error; box = box.parentElement) {
        const style = getComputedStyle(box), edge = box.getBoundingClientRect();
        if (["auto", "scroll"].includes(style.overflowX)) break;
        const bounds = ["hidden", "clip"].includes(style.overflowX)
          || box.matches("td, li, button, .button, .panel, body");
        if (bounds && edge.width && (left < edge.left - 1 || right > edge.right + 1)) error = "cut";
      }
      if (error) found.push(`${figure[0]} is ${error} in ${parent.outerHTML.slice(0, 80)}`);
    }
  }
  return found;
}"""

# Axe passes over text on a pattern, so the faint ones are taken away.
_PLAIN_GROUNDS = """() => {
  document.documentElement.style.setProperty("--weave", "none");
  document.querySelectorAll(".scrolls").forEach((box) => (box.style.backgroundImage = "none"));
}"""
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
_RUN_AXE = """async (rules) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
  return violations.map(({ id, nodes }) => `${id} in ${nodes[0].html.slice(0, 120)}`);
}"""


def open_everything(page):
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")


def violations(page):
    """Every rule by day, and again by night the ones that colours can break."""
    page.evaluate(Axe().axe_script)
    page.evaluate(_PLAIN_GROUNDS)
    found = []
    for scheme, rules in (("dark", _COLOUR_RULES), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {error}" for error in page.evaluate(_RUN_AXE, rules)]
    return found


def misfits(page):
    """What does not fit, on a narrow phone, on its side, and at twice the text size."""
    found, usual = [], page.viewport_size
    for width, height, text in SHAPES:
        resize(page, width, height, text)
        errors = page.evaluate(_CUT_FIGURES)[:3]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            errors.append("the page scrolls sideways")
        found += [f"{width}x{height} at {text}%: {error}" for error in errors]
    resize(page, usual["width"], usual["height"])
    return found


def resize(page, width, height, text=100):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
