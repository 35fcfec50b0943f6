"""Steps an aurasim world from Python: on a server, in a server of your own, or in this process.

connect(), launch() and local() each give a Client, and it works the same whichever made it. Worlds steps many
worlds at once, and aurasim.gym has a Gymnasium environment.
"""

from ._batch import Batch, BatchResult, Rejection
from ._client import Client
from ._errors import Disconnected, Error
from ._events import EventStream
from ._observation import Observation, rawcode
from ._start import connect, launch, local
from ._worlds import Action, Worlds, WorldsObservation

__all__ = [
    "Action",
    "Batch",
    "BatchResult",
    "Client",
    "Disconnected",
    "Error",
    "EventStream",
    "Observation",
    "Rejection",
    "Worlds",
    "WorldsObservation",
    "connect",
    "launch",
    "local",
    "rawcode",
]
