"""The site credits the programs and the data that it serves."""

import re

import pytest

from perceptron.publish.build import site_files

INSIDE = {
    "inside-wasm.txt": "expat libmpdec libffi zstd bzip2 HACL* Emscripten hiwire libc++ libc++abi",
    "inside-pyodide-js.txt": "error-stack-parser stackframe MiniLZ4",
    "inside-pyscript.txt": "polyscript coincident",
}


@pytest.fixture(scope="module")
def files():
    return site_files()


@pytest.fixture(scope="module")
def notice(files):
    return files["licenses/NOTICE.txt"].decode()


@pytest.mark.parametrize("licence", INSIDE)
def test_what_is_inside_the_runtime_is_named_and_has_its_licence(files, notice, licence):
    headings = " ".join(re.findall("==== (.*) ====", files[f"licenses/{licence}"].decode()))
    for text in (notice, headings):
        assert set(INSIDE[licence].split()) - set(re.split(r"[\s,;]", text)) == set()


def test_the_notice_and_the_credits_lead_to_every_licence(files, notice):
    served = {name.removeprefix("licenses/") for name in files if name.startswith("licenses/")}
    credits = files["docs/credits.html"].decode()
    assert set(re.findall(r"[\w-]+\.txt", notice)) == served - {"NOTICE.txt"}
    assert set(re.findall(r"[\w-]+\.txt", credits)) == served
    assert "CodeMirror" in notice and "morphdom" in notice


def test_the_digits_are_credited(files, notice):
    for text in (notice, files["docs/credits.html"].decode()):
        assert "E. Alpaydin and C. Kaynak (1998)" in text
        assert re.search("(CC BY|Creative Commons Attribution) 4.0", text)
