"""Scripts and styles are sent as they are written, less their comments and indentation."""

import re
from graphlib import CycleError
from pathlib import Path

import pytest

from companion.web.assets import BUNDLED
from companion.web.bundling import bundle


def test_a_script_loses_its_comment_lines_and_indentation_and_nothing_else(app):
    client, prefix = app.test_client(), app.jinja_env.globals["assets"]
    paths = list(Path(app.root_path, "static/js").glob("*.js"))
    assert paths
    for path in paths:
        written = path.read_text(encoding="utf-8").splitlines()
        wanted = ["" if line.lstrip().startswith("//") else line.lstrip() for line in written]
        sent = client.get(f"{prefix}/js/{path.name}").text
        if path.name in BUNDLED:
            assert "\n".join(line for line in wanted if "import " not in line).strip() in re.sub(
                r"const \{.*\} = modules.*\n", "", sent
            )
        else:
            assert sent.splitlines() == wanted


def test_a_bundle_holds_each_module_once_and_after_those_that_it_imports():
    modules = {
        "a.js": b'import { b } from "./b.js";\nimport "./c.js";\nA(b);',
        "b.js": b'import {\nc,\n} from "./c.js";\nexport const b = B(c);',
        "c.js": b"export async function c() { C(); }",
        "d.js": b"D();",
    }
    joined = bundle("a.js", modules).decode()
    assert re.findall(r"[A-D](?=\()", joined) == ["C", "B", "A"]
    assert 'const { b } = modules["b.js"];' in joined
    assert 'modules["c.js"] = { c };' in joined


@pytest.mark.parametrize(
    "line", [b"export let a;", b'import b from "./b.js";', b'import { b as c } from "./b.js";']
)
def test_what_a_bundle_would_change_the_meaning_of_is_refused(line):
    with pytest.raises(ValueError, match=r"a\.js cannot be bundled"):
        bundle("a.js", {"a.js": line, "b.js": b""})


def test_modules_that_import_each_other_are_not_bundled():
    with pytest.raises(CycleError):
        bundle("a.js", {"a.js": b'import "./b.js";', "b.js": b'import "./a.js";'})


def test_every_static_file_has_a_pages_defences_and_may_be_kept_by_any_cache(app):
    for address in app.extensions["assets"]:
        headers = app.test_client().get(address).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert address.endswith(".png") or headers["Content-Type"].endswith("; charset=utf-8")


def test_the_stylesheets_keep_every_rule(app):
    sheets = [address for address in app.extensions["assets"] if address.endswith(".css")]
    sent = "".join(app.test_client().get(address).text for address in sheets)
    paths = Path(app.root_path, "static").rglob("*.css")
    written = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert sent.count("{") == written.count("{")
    assert "\n/*" not in sent
    assert sent.count(";") == re.sub(r"(?ms)^ */\*.*?\*/", "", written).count(";")
