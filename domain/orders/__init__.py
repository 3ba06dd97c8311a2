"""The orders that every rule set shares. Each is found in `Order.kinds` once it is imported."""

from importlib import import_module
from pkgutil import iter_modules


def register_all() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    import_module("domain.opponent.rival_orders")
