"""Uses the report of nights.sql as a person would."""

import sys
from pathlib import Path

from browser import Browser


def texts(selector):
    return page.evaluate(f"[...document.querySelectorAll({selector!r})].map(n => n.textContent)")


def click(selector):
    page.evaluate(f"document.querySelector({selector!r}).click()")


def enter(selector, value, event):
    page.evaluate(
        f"{{const n = document.querySelector({selector!r}); n.value = {value!r};"
        f" n.dispatchEvent(new Event({event!r}))}}"
    )


def expect(actual, expected):
    assert actual == expected, f"{actual!r} is not {expected!r}"


def patterns():
    return texts("#findings tr[aria-expanded] > td:nth-child(4)")


with Browser() as page:
    page.emulate(1280, 900, "light")
    page.open(Path(sys.argv[1]))
    expect(texts("#totals b"), ["1", "1", "3", "0", "850", "4 / 5"])
    expect(patterns(), ["Swap<T>", "Crashy", "Lenient"])

    click("#findings th:last-child button")
    expect(patterns(), ["Lenient", "Swap<T>", "Crashy"])
    enter("#findings select[aria-label=Kind]", "wrong-value", "change")
    expect(patterns(), ["Lenient", "Swap<T>"])
    enter("#findings input", "TRANSPOSE swap", "input")
    expect(patterns(), ["Swap<T>"])

    click("#findings tr[aria-expanded]")
    assert '"</script><!--<script>alert(1)"' in texts(".code")[0]
    expect((len(texts(".removed")), texts(".added")), (2, ["  return %a : tensor<2x2xi8>"]))
    expect((texts(".old .differs"), texts(".fresh .differs")), (["3", "2"], ["2", "3"]))
    assert texts(".event")[0].endswith('</script><img src=x onerror="window.broken=1">')
    expect(texts(".detail img, .detail a"), [])
    expect(page.evaluate("window.broken"), None)
    command = "mlir-assay export aaaa11111111 --db 'it'\\''s.db' -o aaaa11111111.mlir"
    click(".command button")
    expect(page.evaluate("getSelection().toString()"), command)
    click(".detail .controls button:last-child")
    expect(texts(".code"), ["the second program"])

    expect(len(texts("svg polyline")), 3)
    verdicts = ["refuted", "never fired", "refuted", "bounded", "refuted"]
    expect(texts("#patterns td:nth-child(6)"), verdicts)

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate(360, 700, "dark")
    page.open(Path(sys.argv[1]), "#aaaa11111111")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    expect(len(texts(".detail")), 1)
    expect(page.evaluate("document.documentElement.scrollWidth"), 360)
    expect(page.errors, [])
