"""Fills and objects that are bytes or a file, which the daemon needs before a request."""
from __future__ import annotations

import base64
import hashlib
import io
import os
import re
from typing import IO, Any, Mapping

from ._errors import NotFound
from ._session import Session

# Up to this many bytes go in the request itself. All 32 regions then fit a batch's defaults.
INLINE_BYTES = 512
MAX_FILE_BYTES = 1 << 30
OCTETS = "application/octet-stream"
# A hash names a file that the daemon has already.
FILE_IN_CALL = re.compile(r"(?<==@)(?![0-9a-f]{64}\b)[^,)}]+")


def size_of(region: Mapping[str, Any]) -> int | None:
    """None where it is absent, or is for the daemon to refuse."""
    text = str(region.get("size")).lower()
    is_number = re.fullmatch("[0-9]+|0x[0-9a-f]+", text)
    return int(text, 16 if "x" in text else 10) if is_number else None


class Uploader:
    """Lasts for one call of the client, in which it reads each path once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._paths: dict[tuple[str, int | None], tuple[dict[str, str], int]] = {}
        self._hashes: dict[str, str] = {}

    def prepare(self, request: dict[str, Any]) -> dict[str, Any]:
        """The request, with fills that JSON can carry."""
        if isinstance(request.get("object"), (os.PathLike, bytes, bytearray)):
            request = {**request, "object": self._prepare_object(request["object"])}
        if isinstance(request.get("call"), str):
            request = {**request, "call": FILE_IN_CALL.sub(self._prepare_buffer, request["call"])}
        regions = request.get("memory")
        if not isinstance(regions, (list, tuple)):
            return request
        return {**request, "memory": [self._prepare_region(region) for region in regions]}

    def _prepare_object(self, content: Any) -> Any:
        sent, _ = (self._send_path(os.fspath(content), None) if isinstance(content, os.PathLike)
                   else self._send_bytes(bytes(content)))
        return base64.b64encode(bytes.fromhex(sent["hex"])).decode() if "hex" in sent else sent

    def _prepare_buffer(self, name: re.Match[str]) -> str:
        path = name[0].strip()
        if path not in self._hashes:
            with open(path, "rb") as file:
                self._hashes[path] = self._upload(file)
        return self._hashes[path]

    def _prepare_region(self, region: Any) -> Any:
        fill = region.get("fill") if isinstance(region, Mapping) else None
        if isinstance(fill, os.PathLike):
            fill, length = self._send_path(os.fspath(fill), size_of(region))
        elif isinstance(fill, (bytes, bytearray, memoryview)):
            fill, length = self._send_bytes(bytes(fill)[:size_of(region) or None])
        else:
            return region
        size = region.get("size")
        return {**region, "size": length if size is None else size, "fill": fill}

    def _send_path(self, path: str, size: int | None) -> tuple[dict[str, str], int]:
        if (path, size) not in self._paths:
            with open(path, "rb") as file:
                length = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device
                if length and (not size or size >= length):
                    self._paths[path, size] = self._send(file, length)
                else:
                    most = min(size or MAX_FILE_BYTES + 1, MAX_FILE_BYTES + 1)
                    self._paths[path, size] = self._send_bytes(file.read(most))
        return self._paths[path, size]

    def _send_bytes(self, content: bytes) -> tuple[dict[str, str], int]:
        return self._send(io.BytesIO(content), len(content))

    def _send(self, file: IO[bytes], length: int) -> tuple[dict[str, str], int]:
        if not 0 < length <= MAX_FILE_BYTES:
            raise ValueError(f"a fill takes from 1 byte to 1 GiB, not {length} bytes")
        if length <= INLINE_BYTES:
            return {"hex": file.read().hex()}, length
        return {"file": self._upload(file)}, length

    def _upload(self, file: IO[bytes]) -> str:
        digest = hashlib.sha256()
        while piece := file.read(1 << 20):
            digest.update(piece)
        try:
            stored = self._session.document("GET", f"/v1/files/{digest.hexdigest()}")
        except NotFound:
            stored = self._session.parse(self._session.call("POST", "/v1/files", file, OCTETS))
        return str(stored["file"])
