"""The public view's changes as one numbered stream, over HTTP or MQTT.

`changes` says what differs between two views. `stream` does so after every entry, on a thread of its own, and `store`
numbers and keeps the result. An event is sent only once it is on the disk, and with it the journal's row that it came
from. So after a kill the stream goes on from that row, and gives no number twice and skips no state.
"""
