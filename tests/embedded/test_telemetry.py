"""ONNX Runtime's telemetry opens its sockets in native code, where no audit hook sees them."""

import os
import subprocess
import sys

PROGRAM = """
import numpy as np
from styleprofile.onnx_builder import OnnxBuilder
from styleprofile.onnx_session import open_session
graph, row = OnnxBuilder(), (np.float32, [1])
model = graph.serialise("sign", {"x": row}, {graph.node("Neg", "x"): row})
print(open_session(model, 1).run(None, {"x": np.ones(1, np.float32)})[0][0])
"""


def test_running_a_graph_keeps_no_device_id_and_no_events_to_upload(tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment, text=True)
    assert said == "-1.0\n"
    assert list(tmp_path.iterdir()) == []
