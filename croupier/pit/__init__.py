"""Many tables' events on one page.

`following` and `listening` bring each table's events, over HTTP and through a broker. `floor` takes every one once, in
the same transaction as its number, and from them come a table's `standing`, its `alerts` and the rows of `reports`.
The tables remain the record: a ruling goes to the table, and comes back as an event.
"""
