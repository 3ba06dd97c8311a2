"""The town between battles (C1 to C8): how it stands. Its orders are in `domain.orders.streets`."""
