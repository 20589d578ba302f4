"""Compiles the tracer with numba: for a GPU if there is one, and otherwise for the processor."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])
_BLOCK = (16, 8)
"""GPU threads that work together, across and down a picture."""
# The tracer makes no array, so it can do without counting references, which would take most of its time.
_for_the_processor = numba.njit(fastmath=True, forceinline=True, error_model="numpy", _nrt=False)

if find_spec("numba_cuda"):
    # numba-cuda still asks for three names that NumPy 2.5 has dropped.
    for gone, now in (("row_stack", "vstack"), ("trapz", "trapezoid"), ("in1d", "isin")):
        vars(np).setdefault(gone, getattr(np, now))
    from numba import cuda

    ON_GPU = bool(cuda.is_available())
else:
    ON_GPU = False


def inline(function: Function) -> Function:
    """Makes a function that a kernel may call."""
    compiler = cuda.jit(device=True, fastmath=True, inline=True) if ON_GPU else _for_the_processor
    return cast("Function", compiler(function))


def for_each_pixel(job: Callable[..., None]) -> Callable[..., None]:
    """Makes a kernel that calls `job` for each run, frame, row and column of its last argument.

    It takes NumPy's arrays, or on a GPU torch's too.
    """
    if not ON_GPU:

        def loop(rigs: Any, cards: Any, frames: Any, faces: Any, patterns: Any, out: Any) -> None:
            for run, time, row, column in np.ndindex(out.shape[:4]):
                job(rigs[run], cards[run, time], frames[run, time], faces, patterns, out[run, time], row, column)

        return cast("Callable[..., None]", _for_the_processor(loop))

    def thread(rigs: Any, cards: Any, frames: Any, faces: Any, patterns: Any, out: Any) -> None:
        column, row = cuda.grid(2)
        run, time = cuda.blockIdx.z // out.shape[1], cuda.blockIdx.z % out.shape[1]
        if row < out.shape[2] and column < out.shape[3]:
            job(rigs[run], cards[run, time], frames[run, time], faces, patterns, out[run, time], row, column)

    kernel = cuda.jit(fastmath=True)(thread)

    def launch(*arrays: Any) -> None:
        runs, times, rows, columns = arrays[-1].shape[:4]
        blocks = (-(-columns // _BLOCK[0]), -(-rows // _BLOCK[1]), runs * times)
        given = (each if isinstance(each, np.ndarray) else cuda.as_cuda_array(each, sync=False) for each in arrays)
        kernel[blocks, _BLOCK](*given)

    return launch
