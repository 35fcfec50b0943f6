from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """Turns NumPy's scalars into Python's own, also within lists and dicts. Protobuf and json refuse many of them."""
    if isinstance(value, (np.generic, np.ndarray)):
        # A long double has no Python type, and so would stay what it is.
        return (value.astype(np.float64) if value.dtype.kind == "f" else value).tolist()
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else value
