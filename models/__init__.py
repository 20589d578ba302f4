"""The shipped weights, and the code that renders their training data, trains and exports them."""
