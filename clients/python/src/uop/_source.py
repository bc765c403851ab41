"""C, C++ and ELF files as the fields of a request."""
from __future__ import annotations

import posixpath
import re
from pathlib import Path
from typing import Any, Sequence

ELF_MAGIC = b"\x7fELF"
LANGUAGES = {".c": "c", ".h": "c",
             **dict.fromkeys([".cc", ".cpp", ".cxx", ".c++", ".C", ".hpp", ".hh"], "c++")}
INCLUDE = re.compile(r'(?m)^([ \t]*#[ \t]*include[ \t]*)("[^/"\n][^"\n]*"|<[^/>\n][^>\n]*>)')
MAX_HEADERS = 256


def include_folders(flags: Sequence[str]) -> list[Path]:
    """Those under /usr are taken to be the daemon's own."""
    folders = [flag[2:] or following for flag, following in zip(flags, [*flags[1:], "."])
               if flag.startswith("-I")]
    return [Path(folder) for folder in folders if not folder.startswith("/usr/")]


class Headers:
    """Gathers a source's local headers, and makes each #include lead to its own on the daemon."""

    def __init__(self, root: Path, flags: Sequence[str]) -> None:
        self.files: dict[str, str] = {}
        self._root, self._folders = root.resolve(), include_folders(flags)
        self._names: dict[Path, str] = {}

    def read(self, path: Path, name: str = "") -> str:
        def follow(found: re.Match[str]) -> str:
            folders = [path.parent, *self._folders] if found[2][0] == '"' else self._folders
            for header in (folder / found[2][1:-1] for folder in folders):
                if header.is_file():
                    there = posixpath.dirname(f"/{name}")
                    return f'{found[1]}"{posixpath.relpath("/" + self._add(header), there)}"'
            return found[0]

        return INCLUDE.sub(follow, path.read_text(encoding="utf-8-sig", errors="replace"))

    def _add(self, header: Path) -> str:
        path = header.resolve()
        if path not in self._names:
            if len(self._names) == MAX_HEADERS:
                raise ValueError(f"with {header}, the source has over {MAX_HEADERS} headers")
            name = (path.relative_to(self._root).as_posix() if self._root in path.parents
                    else f"outside-{len(self._names)}/{path.name}")
            self._names[path] = name
            self.files[name] = self.read(path, name)
        return self._names[path]


def is_elf(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(ELF_MAGIC)) == ELF_MAGIC


def compiled_fields(path: Path, flags: Any) -> dict[str, Any] | None:
    """None for a file of assembly."""
    if path.suffix in LANGUAGES:
        is_list = isinstance(flags, (list, tuple))
        headers = Headers(path.parent, [str(flag) for flag in flags] if is_list else [])
        source = headers.read(path)
        language = {"language": "c++"} if LANGUAGES[path.suffix] == "c++" else {}
        return {"source": source, "files": headers.files or None, **language}
    if re.fullmatch(r"lib[^/]*\.so(\.[^/]*)?", str(path)) and not path.exists():
        return {"object": {"library": str(path)}}
    return {"object": path} if is_elf(path) else None
