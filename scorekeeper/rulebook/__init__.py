"""The rulings, worded for a table's options, and the search that finds them."""
