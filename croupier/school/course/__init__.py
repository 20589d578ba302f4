"""The course: a plan for each game, each trainee's place in it, and his record at the end.

A *plan* (`plan.py`) is weeks of days of *tasks*, such as twenty exercises on one topic. Each week ends in a *gate*, an
exam that the instructor opens. A trainee's week is the first whose gate he has not passed, and his day is its first
with a task left (`progress.py`). Nothing goes by the calendar, so one who was away takes up where he stopped.
"""
