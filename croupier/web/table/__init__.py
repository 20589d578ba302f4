"""The table's routes and pages."""
