"""Steps an aurasim world from Python: on a server, in a server of your own, or in this process.

connect(), launch() and local() each give a Client, and it works the same whichever made it.
"""

from ._batch import Batch, BatchResult, Rejection
from ._client import Client
from ._errors import Disconnected, Error
from ._events import EventStream
from ._observation import Observation
from ._start import connect, launch, local

__all__ = [
    "Batch",
    "BatchResult",
    "Client",
    "Disconnected",
    "Error",
    "EventStream",
    "Observation",
    "Rejection",
    "connect",
    "launch",
    "local",
]
