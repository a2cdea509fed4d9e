"""NumPy, as `np`, and the types of its arrays.

It is imported at its first use: that takes a quarter of a short command's time, and a scene needs no array until it
passes a midnight or is saved. So nothing may touch `np` while modules or mods load.
"""

from typing import TYPE_CHECKING, Any

__all__ = ["Array", "Floats", "Ints", "Mask", "np"]

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[Any]
    Ints = NDArray[np.integer[Any]]
    Floats = NDArray[np.float64]
    Mask = NDArray[np.bool_]
else:

    class _NumPy:
        def __getattr__(self, name: str) -> Any:
            import numpy

            return vars(self).setdefault(name, getattr(numpy, name))

    np = _NumPy()
    Array = Ints = Floats = Mask = Any
