"""What can go wrong. Each can be pickled, and so cross a process pool."""
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._figures import Failure


class Error(Exception):
    """The base of this package's exceptions."""


class ConfigError(Error):
    """An address, a token or the hosts file cannot be used."""


class Unreachable(Error):
    """No daemon answered."""


class Refused(Error):
    """The daemon refused the request. `code` is stable, and `detail` is for people."""

    def __init__(self, status: int, code: str, detail: str, retry_after: float = 0) -> None:
        super().__init__(status, code, detail, retry_after)
        self.status, self.code, self.detail, self.retry_after = status, code, detail, retry_after

    def __str__(self) -> str:
        return f"{self.detail} [{self.code}]"


class InvalidRequest(Refused):
    """A field is unknown, wrong or too large."""


class Unauthorized(Refused):
    """The token is missing or wrong, or its user may not do this."""


class NotFound(Refused):
    """There is no such job, batch or mapping."""


class Busy(Refused):
    """The daemon was still full, or stopping, when patience ran out."""


class Cancelled(Error):
    """Somebody cancelled the job."""


class JobFailed(Error):
    """The job ran, and gave no result."""

    def __init__(self, job_id: str, error: Failure) -> None:
        super().__init__(job_id, error)
        self.job_id, self.error, self.code = job_id, error, error.code

    def __str__(self) -> str:
        return str(self.error)


class AssemblyError(JobFailed):
    """The text does not assemble; see `error.line`."""


class CompileError(JobFailed):
    """The source does not compile; see `error.line`."""


class Fault(JobFailed):
    """The snippet raised a signal; see `error.signal`, `error.address` and `error.offset`."""


REFUSALS: dict[int, type[Refused]] = {
    400: InvalidRequest, 413: InvalidRequest, 401: Unauthorized, 403: Unauthorized, 404: NotFound,
    429: Busy, 503: Busy, 507: Busy}
FAILURES: dict[str, type[JobFailed]] = {
    "assembly_error": AssemblyError, "compile_error": CompileError, "fault": Fault}
