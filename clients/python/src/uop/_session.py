"""Calls to one daemon, repeated while it is away or asks for that."""
from __future__ import annotations

import email.utils
import http.client
import itertools
import json
import logging
import os
import select
import ssl
import time
import uuid
import weakref
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from ._connection import SILENCE_SECONDS, Connection, choose_dialler, hang_up
from ._errors import REFUSALS, Busy, Error, Refused, Unauthorized, Unreachable
from ._hosts import Settings

log = logging.getLogger("uop")
# How long a silent daemon may delay a KeyboardInterrupt.
CANCEL_SECONDS = 5


@dataclass
class Call:
    """`patience` is for a daemon that is away or full, and `timeout` for one that is silent."""
    method: str
    path: str
    body: bytes | IO[bytes] | None
    headers: dict[str, str]
    patience: float
    timeout: float = SILENCE_SECONDS
    was_begun: bool = False

    def may_have_arrived(self) -> bool:
        if self.body is None or isinstance(self.body, bytes):
            return self.was_begun
        return self.was_begun and not self.body.read(1)


def seconds_until(retry_after: str) -> float:
    """The header holds seconds or a date."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    date = email.utils.parsedate_tz(retry_after)
    return max(0, email.utils.mktime_tz(date) - time.time()) if date else 0


def is_usable(connection: Connection) -> bool:
    """An idle connection has something to read only once the daemon has closed it."""
    if connection.sock is None:
        return False
    poller = select.poll()
    poller.register(connection.sock, select.POLLIN)
    return not poller.poll(0)


def hang_up_all(connections: list[Connection]) -> None:
    while connections:
        hang_up(connections.pop())


class Session:
    """Threads may share it, since each call has a connection to itself."""

    def __init__(self, settings: Settings, patience: float) -> None:
        self.address, self._patience = settings.address, patience
        self._dial, self._base = choose_dialler(settings)
        self._headers = {"Authorization": f"Bearer {settings.token}"} if settings.token else {}
        self._idle: list[Connection] = []
        self._owner = os.getpid()
        self._was_reached = False  # from then on, a daemon that is away is waited for
        weakref.finalize(self, hang_up_all, self._idle)

    def close(self) -> None:
        hang_up_all(self._idle)

    def document(self, method: str, path: str, body: bytes | IO[bytes] | None = None) -> Any:
        return self.parse(self.call(method, path, body))

    def parse(self, text: bytes) -> Any:
        with suppress(ValueError):
            if isinstance(document := json.loads(text), dict):
                return document
        raise Unreachable(f"{self.address} answered, but not as uopd does")

    def call(self, method: str, path: str, body: bytes | IO[bytes] | None = None,
             file_type: str = "application/x-ndjson") -> bytes:
        return self._repeat(self._new_call(method, path, body, file_type))

    def submit(self, path: str, body: bytes | IO[bytes], collection: str) -> Any:
        """Makes a job or a batch, which belongs under `collection`. Ctrl-C cancels it."""
        call = self._new_call("POST", path, body)
        try:
            return self.parse(self._repeat(call))
        except KeyboardInterrupt:
            if call.may_have_arrived():
                # Only the answer has the id, and the same key brings that answer again.
                call.path = f"{path.partition('?')[0]}?wait=0"
                with suppress(Error):
                    self.cancel(f"{collection}/{self._call_once(call)['id']}")
            raise

    def cancel(self, path: str) -> None:
        """For a caller that is being interrupted, and so must not wait or get another error."""
        try:
            self._call_once(self._new_call("POST", f"{path}/cancel", None))
        except Error as error:
            log.warning("cannot cancel %s, which may still run: %s", path, error)

    def _new_call(self, method: str, path: str, body: bytes | IO[bytes] | None,
                  file_type: str = "application/x-ndjson") -> Call:
        """Bytes are sent as JSON. All tries carry one key, so none makes a second job."""
        headers = dict(self._headers)
        if body is not None:
            is_document = isinstance(body, bytes)
            headers["Content-Type"] = "application/json" if is_document else file_type
            headers["Idempotency-Key"] = uuid.uuid4().hex
        return Call(method, path, body, headers, self._patience)

    def _call_once(self, call: Call) -> Any:
        call.patience, call.timeout = 0, CANCEL_SECONDS
        return self.parse(self._repeat(call))

    def _repeat(self, call: Call) -> bytes:
        deadline = None
        for tries in itertools.count():
            try:
                return self._exchange(call)
            except (Busy, ConnectionError) as error:
                pause = max(error.retry_after if isinstance(error, Busy) else 0,
                            0.05 * 2 ** min(tries, 5))
                deadline = deadline or time.monotonic() + call.patience
                if not self._was_reached or time.monotonic() + pause > deadline:
                    raise error if isinstance(error, Busy) else Unreachable(str(error)) from None
                if not tries:
                    log.warning("%s; trying again for up to %g s", error, call.patience)
                time.sleep(pause)
        raise AssertionError("the count has no end")

    def _take_connection(self, patience: float) -> Connection:
        if self._owner != os.getpid():  # after a fork, they are the parent's
            self._idle.clear()
            self._owner = os.getpid()
        with suppress(IndexError):
            while not is_usable(connection := self._idle.pop()):
                hang_up(connection)
            return connection
        return self._dial(patience if self._was_reached else 0)

    def _exchange(self, call: Call) -> bytes:
        """Raises ConnectionError where another try may fare better."""
        connection = self._take_connection(call.patience)
        try:
            response = self._send(connection, call)
            content = response.read()
        except BaseException as error:
            hang_up(connection)
            if isinstance(error, (OSError, http.client.HTTPException)):
                raise self._explain_silence(error) from None
            raise
        self._idle.append(connection)
        self._was_reached = True
        if response.status >= 300:
            raise self._read_refusal(response, content)
        return content

    def _send(self, connection: Connection, call: Call) -> http.client.HTTPResponse:
        if connection.sock is None:
            connection.connect()
            # A plain port that hangs up may be any server's, such as one that wants TLS.
            self._was_reached |= type(connection) is not Connection
        assert connection.sock
        connection.sock.settimeout(call.timeout)
        if call.body is not None and not isinstance(call.body, bytes):
            call.headers["Content-Length"] = str(call.body.seek(0, os.SEEK_END))
            call.body.seek(0)
        call.was_begun = True
        # A daemon that refuses an upload stops reading it, and its answer says why.
        with suppress(ConnectionError, ssl.SSLEOFError):
            connection.request(call.method, self._base + call.path, call.body, call.headers)
        return connection.getresponse()

    def _explain_silence(self, error: Exception) -> Exception:
        if isinstance(error, ssl.SSLCertVerificationError):
            return Unreachable(f"cannot trust {self.address}: {error.verify_message}; if its "
                               "certificate is the lab's own, name that as ca_cert")
        message = f"no answer from {self.address}: {error}"
        may_be_wrong_scheme = isinstance(
            error, (ssl.SSLError, ConnectionResetError, http.client.BadStatusLine))
        if may_be_wrong_scheme and not self._was_reached:
            message += "; a daemon with a certificate takes https://, and one without takes http://"
        return ConnectionError(message)

    def _read_refusal(self, response: http.client.HTTPResponse, content: bytes) -> Refused:
        try:
            problem = json.loads(content)
            code, detail = problem["code"], problem["detail"]
        except (ValueError, KeyError, TypeError):
            code, detail = "not_uopd", f"{self.address} answered with status {response.status}"
        kind = REFUSALS.get(response.status, Refused)
        if kind is Unauthorized and response.status == 401:
            detail += "; give it in UOP_TOKEN, in the hosts file or as Client(token=...)"
        return kind(response.status, code, detail,
                    seconds_until(response.headers.get("Retry-After", "")))
