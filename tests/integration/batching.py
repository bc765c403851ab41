"""Sends batches through the API, and reads their results."""
import json

from harness import wait_for

NOP = {"hex": "90"}
ENDLESS_CODE = b"\xeb\xfe"
FOREVER = {"hex": ENDLESS_CODE.hex(), "budget_ms": 400}
# It outlasts any test, and so keeps its slot until it is cancelled.
BLOCKER = {**FOREVER, "budget_ms": 60000}
# A core takes so many of a user's jobs at once, and so many of a batch's items.
AT_ONCE = 4


def submit(daemon, items, **defaults):
    reply = daemon.call("POST", "/v1/batches",
                        {"defaults": {"budget_ms": 8, **defaults}, "items": items})
    assert reply.status == 202 and reply.headers["Location"] == f"/v1/batches/{reply.json['id']}"
    return reply.headers["Location"]


def leave(client, request):
    """Queues one job, and gives its path."""
    reply = client.call("POST", "/v1/measurements?wait=0", request)
    assert reply.status == 202, reply
    return reply.headers["Location"]


def block(client):
    """Starts a job that runs until it is cancelled, and gives its path."""
    path = leave(client, BLOCKER)
    wait_for(lambda: client.call("GET", path).json["state"] == "running")
    return path


def block_jobs(client):
    """Keeps the user's later jobs from one core, until those whose paths it gives are cancelled."""
    return [block(client) for _ in range(AT_ONCE)]


def submit_blocked(daemon, items, **defaults):
    """On one core, the items wait until the blockers at the start of the batch are cancelled."""
    return submit(daemon, [BLOCKER] * AT_ONCE + items, **defaults)


def item_of(batch, index):
    return f"/v1/jobs/{batch.split('/')[-1]}{index:08x}"


def blockers_of(batch):
    return [item_of(batch, index) for index in range(AT_ONCE)]


def cancel(client, paths):
    for path in paths:
        client.call("POST", path + "/cancel")


def results(daemon, path, query="wait=100"):
    daemon.connection.request("GET", f"{path}/results?{query}")
    response = daemon.connection.getresponse()
    assert (response.status, response.headers["Content-Type"]) == (200, "application/x-ndjson")
    return jobs_in(response.read())


def jobs_in(text):
    return [json.loads(line) for line in text.splitlines()]


def endings(jobs):
    return [job["error"]["code"] if "error" in job else job["state"] for job in jobs]
