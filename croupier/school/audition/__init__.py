"""The audition: the trainee is the croupier for a run of coups on the drawn table.

A *script* (`script.py`) is written in advance by playing every coup through the referee and the bank (`writing.py`).
It is a list of steps: what the guests do at one beat, and the *duties* that then fall to the croupier. The trainee is
never told that a duty is due. He has the same calls at every moment, and the table simply waits, as a real one would.

A real croupier does not wait for the very beat. So each step also lists its *fair* calls: those that the table bears
out at that moment. A fair call never costs a mark, and one that is made ahead of its time counts when it falls due.

The script never branches. An inspector puts right a wrong call, makes one that does not come, and stops a misdeal that
was let pass. So one mistake costs one mark in one skill, and a seed gives everybody the same coups.

All that he does is an *act*, letting a beat go by included. The acts are stored, and `running.py` folds them over the
script to find what he sees and what he has earned. A coup's marks are stored as it ends, and results add up those.
"""
