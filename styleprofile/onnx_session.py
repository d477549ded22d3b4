"""Loads a graph into ONNX Runtime. Nothing else may import that, because of its telemetry."""

import os
from pathlib import Path
from typing import Any


def stated_threads() -> int:
    """The cores that OMP_NUM_THREADS allows, as it does for other libraries; 0 if it is not set."""
    stated = os.environ.get("OMP_NUM_THREADS", "")
    return int(stated) if stated.isdecimal() else 0


def open_session(model: Path | bytes, threads: int) -> Any:
    """A session on the CPU. With 0 `threads`, it takes one for each core."""
    # Or it keeps a device id and reports to Microsoft, from native code and on every platform.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors only
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
