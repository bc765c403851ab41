"""An emulated Arm machine that holds the real uopd, driven through its serial port."""
from __future__ import annotations

import base64
import json
import os
import re
import select
import shlex
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# QEMU exits with 0 even after a panic, so nothing counts as done without the guest's marker.
MARKER = re.compile(rb"@@finished (\d+)\r?\n")
# QEMU translates code anew at each address, so random addresses make every program start slowly.
KERNEL_OPTIONS = "console=ttyAMA0 loglevel=1 panic=-1 cryptomgr.notests norandmaps mitigations=off"
PATIENCE_SECONDS = 300
LOCAL_MAPPING = "/etc/uopd/conf.d/local.yaml"
RELOAD_SECONDS = 2


def build_folder() -> Path:
    if "UOPD_ARM64_DIR" not in os.environ:
        raise RuntimeError("these tests need the guest that `make check-arm64` builds")
    return Path(os.environ["UOPD_ARM64_DIR"])


@dataclass
class Finished:
    status: int
    output: str


class Guest:
    """Each instruction takes 2 ** shift cycles. One CPU, since a second would inflate counts."""

    def __init__(self, cpu: str, shift: int = 0) -> None:
        folder = build_folder()
        self.qemu = subprocess.Popen(
            ["qemu-system-aarch64", "-M", "virt", "-cpu", cpu, "-smp", "1", "-m", "512",
             "-icount", f"shift={shift},sleep=off", "-nodefaults", "-nic", "none", "-no-reboot",
             "-display", "none", "-serial", "stdio",
             "-kernel", folder / "kernel", "-initrd", folder / "initramfs",
             "-append", KERNEL_OPTIONS],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        try:
            self._await_marker()
        except BaseException:
            self.close()
            raise

    def _await_marker(self) -> Finished:
        assert self.qemu.stdout
        deadline = time.monotonic() + PATIENCE_SECONDS
        printed = b""
        while not (marker := MARKER.search(printed)):
            left = max(0.0, deadline - time.monotonic())
            ready = select.select([self.qemu.stdout], [], [], left)[0]
            more = self.qemu.stdout.read(65536) if ready else b""
            if not more:
                self.qemu.kill()
                raise RuntimeError(f"the guest {'ended' if ready else 'hung'} after: {printed!r}")
            printed += more
        return Finished(int(marker[1]), printed[:marker.start()].decode(errors="replace"))

    def attempt(self, script: str, user: str = "root") -> Finished:
        assert self.qemu.stdin
        if user != "root":
            script = shlex.join(["su", user, "-c", f"PATH=/usr/sbin:/usr/bin; {script}"])
        self.qemu.stdin.write(base64.b64encode(script.encode()) + b"\n")
        return self._await_marker()

    def run(self, script: str, user: str = "root") -> str:
        finished = self.attempt(script, user)
        assert finished.status == 0, finished
        return finished.output

    def write(self, path: str, text: str) -> None:
        self.run(f"printf %s {shlex.quote(text)} >{path}")

    def pause(self) -> None:
        """Even an idle guest keeps a core busy, since its clock skips to the next timer."""
        self.qemu.send_signal(signal.SIGSTOP)

    def resume(self) -> None:
        self.qemu.send_signal(signal.SIGCONT)

    def close(self) -> None:
        self.qemu.kill()
        self.qemu.communicate()

    def __enter__(self) -> Guest:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Daemon:
    """A uopd in the guest. Its client is always the unprivileged `user`."""

    def __init__(self, guest: Guest, user: str = "root", environment: str = "") -> None:
        self.guest = guest
        folder = guest.run('made=$(mktemp -d) && chmod 755 $made && echo $made', user).strip()
        self.socket = f"{folder}/socket"
        self.pid = int(guest.run(f"""
            cd {folder} && touch log
            {environment} uopd --socket {self.socket} --state-dir {folder}/state >log 2>&1 &
            until grep -q 'is listening' log; do
                kill -0 $! || {{ cat log; exit 1; }}
                sleep 0.1
            done
            echo $!""", user))

    def uop(self, *arguments: str) -> Finished:
        return self.guest.attempt(shlex.join(["uop", "-H", self.socket, *arguments]), "user")

    def document(self, *arguments: str, status: int = 0) -> Any:
        finished = self.uop("--json", *arguments)
        assert finished.status == status, finished.output
        return json.loads(finished.output)

    def result(self, *arguments: str) -> Any:
        return self.document("measure", *arguments)["result"]

    def error(self, *arguments: str) -> Any:
        return self.document("measure", *arguments, status=1)["error"]

    def drop_in(self, mapping: str) -> None:
        """Adds a file with no signal or request, and waits as long as the daemon may take."""
        self.guest.write(LOCAL_MAPPING, mapping)
        self.guest.run(f"sleep {RELOAD_SECONDS}")

    def take_out(self) -> None:
        self.guest.run(f"! rm {LOCAL_MAPPING} || sleep {RELOAD_SECONDS}")

    def __enter__(self) -> Daemon:
        return self

    def __exit__(self, *exception: object) -> None:
        self.guest.run(f"kill {self.pid} && while [ -e {self.socket} ]; do sleep 0.1; done")
