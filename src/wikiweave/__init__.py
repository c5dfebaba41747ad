"""Lines up Wikipedia's languages. The names in `__init__.pyi` are the public API."""

import lazy_loader

# Each name is imported on first use, so that parsing does not wait for DuckDB or PyTorch.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
