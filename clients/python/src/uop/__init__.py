"""Measure assembly snippets through uopd.

    with uop.Client() as client:
        print(client.measure("imul rax, rax").cycles)
"""
from ._batch import Batch
from ._calls import Argument, Call, HottestLoop, Mismatch, Returned
from ._client import Client
from ._errors import (AssemblyError, Busy, Cancelled, CompileError, ConfigError, Error, Fault,
                      InvalidRequest, JobFailed, NotFound, Refused, Unauthorized, Unreachable)
from ._figures import Choice, Failure, Figure, Instruction, Latency, Note, Row, Unavailable
from ._predictions import (Difference, Explanation, Limit, Model, PredictedInstruction, Prediction,
                           Relaxation)
from ._procedures import CounterCheck, Curve, LearntModel, Probe, Verification
from ._request import Memory, Options, Pipeline, Request, Snippet
from ._results import Comparison, Form, Host, Job, Mode, Origin, Ports, PortSet, Progress, Result
from ._sweep import Crossover, Point, Sweep, doubling

__all__ = [
    "Argument", "Call", "CompileError", "HottestLoop", "Mismatch", "Returned",
    "AssemblyError", "Batch", "Busy", "Cancelled", "Choice", "Client", "Comparison", "ConfigError",
    "CounterCheck", "Curve", "Difference", "Error", "Explanation", "Failure", "Fault", "Figure",
    "Form", "Host", "Instruction", "InvalidRequest", "Job", "JobFailed", "Latency", "Limit",
    "Memory", "Mode", "Model", "NotFound", "Note", "Options", "Origin", "Pipeline", "PortSet",
    "Ports", "PredictedInstruction", "Prediction", "Probe", "Progress", "Refused", "Request",
    "Result", "Row", "Snippet", "Unauthorized", "Unavailable", "Unreachable", "Verification",
    "LearntModel", "Relaxation", "Crossover", "Point", "Sweep", "doubling",
]
