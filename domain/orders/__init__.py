"""The orders that every rule set shares. Each is found in `Order.kinds` once it is imported."""

from importlib import import_module
from pkgutil import walk_packages


def register_all() -> None:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    import_module("domain.opponent.rival_orders")
