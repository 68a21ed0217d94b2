"""NumPy's .npy files."""

import io
import math
import warnings

import numpy as np

from ..._base.errors import GraphError, graph_error
from ..limits import check_limit
from ..objects import read_array
from ..raw import Raw

MAGIC = b"\x93NUMPY"


def read(data: bytes) -> Raw:
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about headers from Python 2
            major, _ = np.lib.format.read_magic(file)
            if major == 1:
                shape, _, dtype = np.lib.format.read_array_header_1_0(file)
            else:
                shape, _, dtype = np.lib.format.read_array_header_2_0(file)
            if dtype.hasobject:
                raise graph_error("error.pickle")
            check_limit("nodes", max(shape, default=0))
            check_limit("bytes", math.prod(shape) * max(dtype.itemsize, 1))
            if math.prod(shape) * dtype.itemsize > len(data):
                raise ValueError("it is shorter than its header says")
            array = np.load(io.BytesIO(data), allow_pickle=False)
            if dtype.kind in "US":
                array = np.array(array.astype(str).tolist())
    except GraphError:
        raise
    except Exception as error:  # a damaged header fails in NumPy, tokenize or ast
        reason = " ".join(str(error).split())[:200]
        raise graph_error("error.damaged", format="npy", reason=reason) from None
    check_limit("filled_cells", int(np.count_nonzero(array)))
    return read_array(array)
