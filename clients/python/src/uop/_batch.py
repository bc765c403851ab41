"""A batch's jobs, fetched a page at a time."""
from __future__ import annotations

import sys
from collections import deque
from contextlib import suppress
from typing import Callable, Iterator, Union

from ._decode import decode
from ._errors import Error
from ._figures import Row
from ._results import Job, Progress
from ._session import Session

PAGE_ITEMS = 128
POLL_SECONDS = 0.25

# True draws a line on standard error.
Watcher = Union[bool, Callable[[Progress], object]]


def draw(progress: Progress) -> None:
    counts = {"noisy": progress.noisy, "failed": progress.failed, "cancelled": progress.cancelled}
    notes = "".join(f", {count} {name}" for name, count in counts.items() if count)
    print(f"\r{progress.finished} of {progress.total} finished{notes}", file=sys.stderr, flush=True,
          end="\n" if progress.finished == progress.total else "")


class Batch(Iterator[Job]):
    """Yields each item's job in input order, as it ends.

    Ctrl-C while it waits cancels the unfinished items, and so does leaving a `with` block.
    """

    def __init__(self, session: Session, progress: Progress, watcher: Watcher, start: int) -> None:
        self.id, self.progress = progress.id, progress
        self._session, self._path = session, f"/v1/batches/{progress.id}"
        self._watch = draw if watcher is True else watcher
        self._fetched = start
        self._page: deque[bytes] = deque()
        if self._watch:
            self._watch(progress)

    def __len__(self) -> int:
        return self.progress.total

    def __next__(self) -> Job:
        if not self._page and self._fetched >= self.progress.total:
            raise StopIteration
        try:
            while not self._page:
                self._fetch_page()
        except KeyboardInterrupt:
            self._session.cancel(self._path)
            raise
        return decode(Job, self._session.parse(self._page.popleft()))

    def rows(self) -> Iterator[Row]:
        """For pandas.DataFrame."""
        return (job.row() for job in self)

    def cancel(self) -> None:
        """Results stay, and the other items are yielded as `cancelled`."""
        self._update("POST", "/cancel")

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.progress.finished < self.progress.total:
            with suppress(Error):  # it would hide why we are leaving
                self.cancel()

    def _update(self, method: str, suffix: str) -> None:
        earlier = self.progress
        self.progress = decode(Progress, self._session.document(method, self._path + suffix))
        if self._watch and self.progress != earlier:
            self._watch(self.progress)

    def _fetch_page(self) -> None:
        if self.progress.ready < self.progress.total:
            is_behind = self._fetched < self.progress.ready
            self._update("GET", f"?wait={0 if is_behind else POLL_SECONDS}")
        count = min(self.progress.ready - self._fetched, PAGE_ITEMS)
        if count > 0:
            path = f"{self._path}/results?from={self._fetched}&limit={count}"
            self._page.extend(self._session.call("GET", path).splitlines())
            self._fetched += len(self._page)
