"""Runs the tools whose output users paste."""
import shutil
import subprocess

import pytest


def run(tool, *arguments, text=""):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    return subprocess.run([tool, *arguments], input=text.encode(), stdout=subprocess.PIPE,
                          check=True).stdout.decode("latin-1")


def compiled(command, source, language="c"):
    return run(*command.split(), "-x", language, "-S", "-o", "-", "-", text=source)
