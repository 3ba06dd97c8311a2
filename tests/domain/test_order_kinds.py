import pytest

from domain.orders import register_all
from domain.orders.engine import Order


def test_two_orders_cannot_share_the_name_that_a_save_keeps():
    register_all()
    with pytest.raises(TypeError, match="Hire"):
        type("Hire", (Order,), {"__module__": __name__})
