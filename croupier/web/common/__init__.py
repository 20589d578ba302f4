"""What the table and the school both serve with: the application, its guard, passes and the pages' kit."""
