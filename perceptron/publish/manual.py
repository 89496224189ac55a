"""The manual's Markdown pages as web pages."""

import re

import markdown

from perceptron.publish.downloads import Files
from perceptron.publish.places import SITE
from perceptron.views.markup import Markup, h


def manual(stylesheet: str) -> Files:
    """docs/NAME.html for each docs/NAME.md, and the pictures."""
    files = {f"docs/{path.name}": path.read_bytes() for path in (SITE / "docs").glob("*.png")}
    for path in (SITE / "docs").glob("*.md"):
        source = path.read_text("utf-8")
        body = markdown.markdown(source, extensions=["tables", "fenced_code", "toc"])
        body = re.sub(r'(href="[\w-]+)\.md', r"\1.html", body)
        body = re.sub("<(pre|table)>", r'<\1 tabindex="0">', body)  # They may need scrolling.
        # A narrow window shrinks a picture, so each leads to its full size.
        body = re.sub(r'<img [^>]*src="([\w-]+\.png)"[^>]*>', r'<a href="\1">\g<0></a>', body)
        head = h.head(
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.title(source.partition("\n")[0].lstrip("# "), " · Perceptron Lab"),
            h.link(rel="icon", href="data:,"),
            h.link(rel="stylesheet", href=f"../{stylesheet}"),
        )
        header = h.header(
            h.a("Perceptron Lab", href="../", class_="brand"),
            h.nav(h.a("Manual", href="index.html")),
        )
        page = h.html(head, h.body(header, h.main(Markup(body), class_="manual")), lang="en")
        files[f"docs/{path.stem}.html"] = f"<!doctype html>\n{page}\n".encode()
    return files
