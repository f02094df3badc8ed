"""Build the pocket edition: python -m pocket.build"""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import render_template

from companion.pocket import Pocket
from pocket import libraries

HERE = Path(__file__).parent
PROJECT = HERE.parent
PYODIDE = HERE / "node_modules" / "pyodide"
DIST = PROJECT / "dist" / "pocket"
_NOT_ON_A_PHONE = shutil.ignore_patterns("__pycache__", "cli", "wordings", "photo*", "camera")

Files = dict[str, bytes]


def build(folder: Path) -> None:
    with TemporaryDirectory() as work:
        parts, licences = _python(Path(work))
    publish(folder, {part: packed(part, content) for part, content in parts.items()})
    (folder / "licences.txt").write_text(licences, "utf-8")


def publish(folder: Path, packs: Mapping[str, tuple[str, bytes]]) -> None:
    """The worker's script lists every file with its hash, so any change makes it an update."""
    pages = _pages()
    trouble = pages.pop("trouble.html").decode()  # In the script, since it must outlast the cache.
    kept = {name: content for name, content in pages.items() if name != "index.html"}
    kept |= dict(packs.values())
    listing = {
        "trouble": trouble,
        "parts": {part: name for part, (name, _) in packs.items()},
        "files": {name: [len(content), _integrity(content)] for name, content in kept.items()},
    }
    scripts = _worker_scripts()
    main = next(name for name in scripts if name.endswith("/main.js"))
    version = _digest([json.dumps(listing).encode(), main.encode()])
    release = json.dumps({"version": version, **listing}, indent=2)
    worker = f'import {{ serve }} from "./{main}";\n\nserve({release});\n'

    shutil.rmtree(folder, ignore_errors=True)
    for name, content in (pages | kept | scripts | {"service-worker.js": worker.encode()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _python(work: Path) -> tuple[Files, str]:
    """The app is packed apart from the rest, so that most updates are small."""
    site = work / "site"
    licences = libraries.gather(site)
    subprocess.run(["node", HERE / "run-in-pyodide.js", HERE / "shorten.py", work], check=True)
    shutil.copytree(PROJECT / "companion", site / "companion", ignore=_NOT_ON_A_PHONE)
    for name in ("templates", "static"):
        shutil.copytree(PROJECT / name, site / "companion" / name, ignore=_NOT_ON_A_PHONE)

    paths = sorted(path for path in site.rglob("*") if path.is_file())
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    ours = {name: files.pop(name) for name in list(files) if name.startswith("companion/")}
    parts = {
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "stdlib": (work / "stdlib.zip").read_bytes(),
        "compiled": next(content for name, content in files.items() if name.endswith(".so")),
        "libraries": bundle(files),
        "app": bundle(ours),
    }
    ahead = (PROJECT / "LICENSE").read_text("utf-8"), (HERE / "NOTICE").read_text("utf-8")
    return parts, "\n".join((*ahead, licences))


def bundle(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's name and size, and then their contents."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join((index.encode(), b"\n", *files.values()))


def packed(part: str, content: bytes) -> tuple[str, bytes]:
    """Not every host compresses. Named .gz, some would unpack it on the way."""
    return f"python/{part}-{_digest([content])}.pack", gzip.compress(content, mtime=0)


def _pages() -> Files:
    """What is shown without Python, as the app itself renders it."""
    with TemporaryDirectory() as data:
        pocket = Pocket(data, "/")
        app, names = pocket.app, [*pocket.app.extensions["assets"], "/manifest.webmanifest"]
        pages = {name[1:]: app.test_client().get(name).data for name in names}
        assets = str(app.jinja_env.globals["assets"])[1:]
        with app.app_context():
            for page in ("index.html", "trouble.html"):
                pages[page] = render_template(f"pocket/{page}", assets=assets).encode()
        pocket.close()
    return pages


def _worker_scripts() -> Files:
    """As .js, since some hosts do not know that .mjs is a script."""
    scripts = {path.name: path.read_bytes() for path in sorted(HERE.glob("worker/*.js"))}
    for name in ("pyodide", "pyodide.asm"):
        scripts[f"{name}.js"] = (PYODIDE / f"{name}.mjs").read_bytes()
    return {f"worker/{_digest(scripts.values())}/{name}": text for name, text in scripts.items()}


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


if __name__ == "__main__":
    build(DIST)
    print(f"Built {DIST.relative_to(PROJECT)}: {size_of(DIST) / 1e6:.1f} MB")
