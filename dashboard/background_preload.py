"""What the fork server imports, so that a background process starts with it loaded."""

import gc
from importlib import import_module


def _load() -> None:
    import numba
    from dash import Dash

    from hotways.dashboard.app import import_pages
    from hotways.engine.registry import methods

    Dash(__name__)
    import_pages()
    for method in methods().values():
        _ = method.run  # Asking for a method's run class imports it.
    for name in ("formats", "report", "network_figure"):
        import_module(f"hotways.dashboard.export.{name}")
    import_module("scipy.optimize")  # A comparison matches modules to pathways with it.
    numba.njit(lambda: 0)()  # Numba sets itself up at its first call.


gc.disable()  # Imports leave little garbage, and looking for it is a fifth of their time.
_load()
gc.freeze()  # Or each process would copy all this memory at its first collection.
gc.enable()
