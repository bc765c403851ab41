from __future__ import annotations

import os
import tempfile
from typing import TYPE_CHECKING, Any, Iterable, Mapping
from urllib.parse import quote

from ._batch import Batch, Watcher
from ._decode import decode
from ._errors import FAILURES, Cancelled, JobFailed
from ._figures import Failure
from ._files import Uploader
from ._hosts import resolve
from ._predictions import Prediction
from ._procedures import LearntModel, Part, Probe, Verification
from ._request import CoreType, Options, Request, Snippet, encode, fields_of, request_of
from ._results import Comparison, Form, Host, Progress, Result
from ._session import Session
from ._sweep import Sweep, Values, combinations, lists_of, points_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Client:
    """One daemon. It connects at the first call, and threads may share it.

    `host` is a socket's path, https://HOST:PORT, ssh://[USER@]HOST[:PORT][/SOCKET], or a name in
    the hosts file; by default $UOP_HOST, or the installed daemon. `patience` is how many seconds to
    keep trying a daemon that restarts or is full.
    """

    def __init__(self, host: str | os.PathLike[str] | None = None, *, token: str | None = None,
                 ca_cert: str | os.PathLike[str] | None = None, patience: float = 60) -> None:
        settings = resolve(os.fspath(host or ""), token, os.fspath(ca_cert or ""))
        self._session = Session(settings, patience)

    def measure(self, snippet: Snippet | None = None, **fields: Unpack[Request]) -> Result:
        """Takes assembly text, bytes of machine code, a Path, or `instruction="add r64, r64"`."""
        request = request_of(snippet, fields)
        if request.get("predict") == "only":
            raise ValueError('predict="only" is for a batch; for one snippet, call predict()')
        return decode(Result, self._run("/v1/measurements", self._prepare(request)))

    def measure_loops(self, snippet: Snippet, **fields: Unpack[Request]) -> Batch:
        """Measures each loop or marked region of the text, in the order of their numbers."""
        request = self._prepare(request_of(snippet, fields))
        request.pop("region", None)
        choices = []
        try:
            self._run("/v1/measurements", {**request, "budget_ms": 1})
        except JobFailed as failure:  # any other failure is the one item's too
            choices = failure.error.choices
        items: list[dict[str, Any]] = [{**request, "region": each.number} for each in choices]
        return self.batch(items or [request])

    def compare(self, a: Snippet, b: Snippet, *, for_b: Options | None = None,
                **options: Unpack[Options]) -> Comparison:
        """Measures the two in turn on one core. The options apply to both, and `for_b` replaces
        some of them for b, such as `elements` or `region`."""
        sides = {"a": self._prepare(request_of(a, options)),
                 "b": self._prepare(request_of(b, {**options, **(for_b or {})}))}
        return decode(Comparison, self._run("/v1/comparisons", sides))

    def sweep(self, snippet: Snippet | None = None, *, over: Values, progress: Watcher = False,
              **fields: Unpack[Request]) -> Sweep:
        """Measures at each combination of the values, such as `over={"n": [16, 32]}`."""
        lists, request = lists_of(over), self._prepare(request_of(snippet, fields))
        if request.get("predict") == "only":
            raise ValueError('a sweep measures, so it takes predict=True but not "only"')
        order = encode({"defaults": request, "sweep": lists})
        accepted = self._session.submit("/v1/batches", order, "/v1/batches")
        with Batch(self._session, decode(Progress, accepted), progress, 0) as batch:
            return Sweep([point for job, parameters in zip(batch, combinations(lists))
                          for point in points_of(job.document, parameters)])

    def compare_sweep(self, a: Snippet, b: Snippet, *, over: Values, for_b: Options | None = None,
                      **options: Unpack[Options]) -> Sweep:
        """Runs compare() at each combination of the values. A point that fails does so alone."""
        sides = {"a": self._prepare(request_of(a, options)),
                 "b": self._prepare(request_of(b, {**options, **(for_b or {})}))}
        points = []
        for swept in combinations(lists_of(over)):
            request = {name: {**side, "parameters": {**side.get("parameters", {}), **swept}}
                       for name, side in sides.items()}
            points += points_of(self._run_job("/v1/comparisons", request), swept)
        return Sweep(points)

    def predict(self, snippet: Snippet | None = None, **fields: Unpack[Request]) -> Prediction:
        """Runs nothing: asks the static model of the host's CPU, or of any mapped `cpu`."""
        request = self._prepare(request_of(snippet, fields))
        return decode(Prediction, self._run("/v1/predictions", request))

    def probe(self, *parts: Part, core: int | None = None, core_type: CoreType | None = None,
              budget_ms: int | None = None, label: str | None = None) -> Probe:
        """Finds an x86-64 core's width and the sizes of its queues, or only the parts named."""
        request = {"parts": parts or None, "core": core, "core_type": core_type,
                   "budget_ms": budget_ms, "label": label}
        return decode(Probe, self._run("/v1/probes", request))

    def verify(self, *, core: int | None = None, core_type: CoreType | None = None,
               budget_ms: int | None = None, label: str | None = None) -> Verification:
        """Tests whether the counters of a core's mapping count what it claims."""
        request = {"core": core, "core_type": core_type, "budget_ms": budget_ms, "label": label}
        return decode(Verification, self._run("/v1/verifications", request))

    def learn_model(self, *mnemonics: str, name: str | None = None, core: int | None = None,
                    core_type: CoreType | None = None, budget_ms: int | None = None,
                    label: str | None = None) -> LearntModel:
        """Learns the model of an x86-64 core, with every form or only those of the mnemonics."""
        request = {"mnemonics": mnemonics or None, "name": name, "core": core,
                   "core_type": core_type, "budget_ms": budget_ms, "label": label}
        return decode(LearntModel, self._run("/v1/learnings", request))

    def batch(self, items: Iterable[Snippet], *, progress: Watcher = False,
              **defaults: Unpack[Request]) -> Batch:
        """Sends all the items now, through a temporary file. A bad item fails alone.

        `progress` is True for a line on standard error, or a function that takes a Progress.
        """
        if isinstance(items, (str, bytes, Mapping)) or hasattr(items, "columns"):
            raise TypeError("give a list of snippets, or a DataFrame's to_dict('records')")
        prepare = Uploader(self._session).prepare
        with tempfile.TemporaryFile() as lines:
            lines.write(encode({"defaults": prepare(request_of(None, defaults))}))
            lines.writelines(encode(prepare(request_of(fields_of(item, defaults.get("flags")), {})))
                             for item in items)
            accepted = self._session.submit("/v1/batches", lines, "/v1/batches")
        return Batch(self._session, decode(Progress, accepted), progress, 0)

    def rejoin(self, batch_id: str, *, start: int = 0, progress: Watcher = False) -> Batch:
        """A stored batch, running or ended, from the item `start` on."""
        found = self.get(f"/v1/batches/{quote(batch_id, safe='')}")
        return Batch(self._session, decode(Progress, found), progress, start)

    def host(self) -> Host:
        return decode(Host, self.get("/v1/host"))

    def instructions(self, pattern: str = "*") -> list[Form]:
        """The forms of this CPU that match, as for `uop instructions`."""
        found = self.get(f"/v1/instructions?q={quote(pattern, safe='')}")
        return [decode(Form, form) for form in found["instructions"]]

    def get(self, path: str) -> Any:
        """The document of any other route, such as /v1/mappings."""
        return self._session.document("GET", path)

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Client({self._session.address!r})"

    def _prepare(self, request: dict[str, Any]) -> dict[str, Any]:
        return Uploader(self._session).prepare(request)

    def _run_job(self, path: str, request: Mapping[str, Any]) -> Any:
        # The first wait is short, so that a daemon soon tells the id that a cancel needs.
        return self._await(self._session.submit(f"{path}?wait=1", encode(request), "/v1/jobs"))

    def _run(self, path: str, request: Mapping[str, Any]) -> Any:
        job = self._run_job(path, request)
        if "error" in job:
            error = decode(Failure, job["error"])
            raise FAILURES.get(error.code, JobFailed)(job["id"], error)
        if "result" not in job:
            raise Cancelled(f"job {job['id']} was cancelled")
        return job["result"]

    def _await(self, job: Any) -> Any:
        try:
            while job["state"] in ("queued", "running"):
                job = self.get(f"/v1/jobs/{job['id']}?wait=60")
        except KeyboardInterrupt:
            self._session.cancel(f"/v1/jobs/{job['id']}")
            raise
        return job
