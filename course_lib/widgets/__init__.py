"""The course's widgets. Each has a class here and an ES module in static/."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
