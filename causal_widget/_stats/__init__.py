"""Tables of data, and the tests that are made on them."""
