"""Writes an ONNX graph node by node. Only writing one imports onnx: running it does not."""

from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

import numpy as np

# Each input or output: its element type, and its shape, in which a name stands for any size.
Ports = Mapping[str, tuple[type, Sequence[int | str] | None]]

_ALIGNMENT = 1 << 16  # lets ONNX Runtime map a tensor and not copy it


class OnnxBuilder:
    """Each method adds to the graph and returns the name of the tensor that it made."""

    def __init__(self) -> None:
        import onnx

        self._onnx = onnx
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def node(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"node{len(self._nodes)}"
        self._nodes.append(self._onnx.helper.make_node(kind, inputs, [output], **attributes))
        return output

    def fused(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """A node of a kind that only ONNX Runtime has."""
        return self.node(kind, *inputs, domain="com.microsoft", **attributes)

    def halves(self, tensor: str, axis: int) -> tuple[str, str]:
        names = f"{tensor}.first", f"{tensor}.second"
        self._nodes.append(self._onnx.helper.make_node("Split", [tensor], names, axis=axis))
        return names

    def as_float(self, tensor: str) -> str:
        return self.node("Cast", tensor, to=self._onnx.TensorProto.FLOAT)

    def reshape(self, tensor: str, *shape: int) -> str:
        return self.node("Reshape", tensor, self.constant(np.array(shape, np.int64)))

    def constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(self._onnx.numpy_helper.from_array(array, name))
        return name

    def external(self, array: np.ndarray, file: BinaryIO, file_name: str) -> str:
        """A constant kept in a file beside the graph, which may not itself pass 2 GB."""
        file.write(bytes(-file.tell() % _ALIGNMENT))
        tensor = self._onnx.TensorProto(
            name=f"constant{len(self._constants)}",
            dims=array.shape,
            data_type=self._element(array.dtype),
            data_location=self._onnx.TensorProto.EXTERNAL,
        )
        place = {"location": file_name, "offset": file.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        file.write(np.ascontiguousarray(array).data)
        self._constants.append(tensor)
        return tensor.name

    def serialise(self, name: str, inputs: Ports, outputs: Ports) -> bytes:
        helper = self._onnx.helper
        graph = helper.make_graph(
            self._nodes, name, self._ports(inputs), self._ports(outputs), self._constants
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()

    def _ports(self, ports: Ports) -> list[Any]:
        return [
            self._onnx.helper.make_tensor_value_info(name, self._element(dtype), shape)
            for name, (dtype, shape) in ports.items()
        ]

    def _element(self, dtype: Any) -> int:
        return self._onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
