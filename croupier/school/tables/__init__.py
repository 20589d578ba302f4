"""Practice and exams at real tables, with real cards.

facts       what is known of one coup: what was planted, seen by a camera, said by a classmate, pressed
readings    what the referee makes of the cards that the cameras saw
debrief     the marks, as a pure function of the facts
faults      which misdeals can be planted; `cues` words them for an accomplice, and `stack` for a stacked shoe
planting    which one comes next
turns       a trainee's turn as it is stored, with its rows of marks; `changes` has the instructor's last word
watching    one table's cameras
practical   one table's turn as it goes on; `play` has its steps, `presses` what people send, `phones` what they get
floor       all the class's tables; `equipment` gives each its cameras
"""
