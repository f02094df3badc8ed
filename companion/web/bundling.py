"""Joins a script and the modules that it imports, so that they cost one response.

Each module keeps a scope of its own, and runs once, after those that it imports.
"""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_IMPORT = re.compile(rb'^import (?:(\{[\w\s,]*\}) from )?"\./([\w-]+\.js)";', re.MULTILINE)
_EXPORT = re.compile(rb"^export ((?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_ANY_OTHER = re.compile(rb"^(?:import|export) .*|^const \{[^}]* as .*", re.MULTILINE)


def bundle(entry: str, modules: Mapping[str, bytes]) -> bytes:
    imports: dict[str, list[str]] = {}
    wanted = [entry]
    while wanted:
        name = wanted.pop()
        imports[name] = [found[2].decode() for found in _IMPORT.finditer(modules[name])]
        wanted += [other for other in imports[name] if other not in imports]
    in_order = TopologicalSorter(imports).static_order()
    return b"const modules = {};\n" + b"".join(_scoped(name, modules[name]) for name in in_order)


def _scoped(name: str, source: bytes) -> bytes:
    exported = b", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _IMPORT.sub(_taken_from_modules, _EXPORT.sub(rb"\1", source))
    if other := _ANY_OTHER.search(body):
        raise ValueError(f"{name} cannot be bundled with a line like this: {other[0].decode()}")
    return b'{\n%s\nmodules["%s"] = { %s };\n}\n' % (body, name.encode(), exported)


def _taken_from_modules(line: re.Match[bytes]) -> bytes:
    names, module = line.groups()
    return b'const %s = modules["%s"];' % (names, module) if names else b""
