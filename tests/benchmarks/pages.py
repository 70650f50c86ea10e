"""How well the article is told from the rest of a page, beside trafilatura.

python -m tests.benchmarks.pages DATA [--errors]
"""

import argparse
import json
import re
import time
from collections import Counter
from pathlib import Path

import trafilatura

from healthread.documents.reading import read_bytes
from healthread.storage.encoding import decode_text


def ours(data):
    return " ".join(block.text for block in read_bytes(data, "page.html").blocks)


def baseline(data):
    return trafilatura.extract(decode_text(data, is_html=True), include_comments=False) or ""


def without_markup_hints(data):
    """The page as a site with no telling tags, roles or class names would serve it."""
    data = re.sub(rb"""\s(?:class|id|role|itemprop)=(?:"[^"]*"|'[^']*')""", b"", data)
    return re.sub(rb"(</?)(?:main|article|section|nav|aside|header|footer)\b", rb"\1div", data)


def letters(text):
    return "".join(filter(str.isalnum, text))


def measure(extract, pages, show_errors):
    counts, seconds = Counter(), 0.0
    for case, data in pages:
        start = time.process_time()
        text = letters(extract(data))
        seconds += time.process_time() - start
        for snippet, kind in zip(case["with"], case["with_kinds"], strict=True):
            if kind == "box":
                counts["box", letters(snippet) in text] += 1
        for side in ("with", "without"):
            for snippet in case[side]:
                found = letters(snippet) in text
                counts[side, found] += 1
                if show_errors and found != (side == "with"):
                    print(f"  {case['file']}: {'kept' if found else 'lost'} {snippet[:90]!r}")
    right, lost, junk = counts["with", True], counts["with", False], counts["without", True]
    return (
        f"F1 {2 * right / (2 * right + lost + junk):.3f}  lost {lost} of {right + lost}  "
        f"kept {junk} of {junk + counts['without', False]} unwanted  "
        f"boxes lost {counts['box', False]} of {counts['box', False] + counts['box', True]}  "
        f"{1000 * seconds / len(pages):.0f} ms a page"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="list our wrong snippets")
    args = parser.parse_args()
    folder = args.data / "pages"
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    cases = sorted(map(json.loads, lines), key=lambda case: case["file"])
    saved = [(case, (folder / case["file"]).read_bytes()) for case in cases]
    bare = [(case, without_markup_hints(data)) for case, data in saved]
    for title, pages in (("As saved", saved), ("Without hints in the markup", bare)):
        print(title)
        print("healthread ", measure(ours, pages, args.errors))
        print("trafilatura", measure(baseline, pages, False))


if __name__ == "__main__":
    main()
