"""The dealer school's routes and pages."""
