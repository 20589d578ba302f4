"""`croupier` alone: a page from which the demo, the table, the school and the pit are started."""

import sys
from contextlib import ExitStack, closing, suppress
from typing import get_args

from croupier.cli.browser import open_page
from croupier.cli.failure import fail
from croupier.cli.options import table_data
from croupier.cli.terminal import Printer, stop_like_ctrl_c, wait_for_ctrl_c


def lobby(port: int, browser: bool) -> None:
    """If one runs already, as after a second click on the shortcut, its page is opened instead."""
    from filelock import FileLock, Timeout

    address = table_data(None).with_name("lobby.url")
    try:
        address.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        held = FileLock(address.with_suffix(".lock"), timeout=0).acquire()
    except Timeout:
        url = address.read_text() if address.exists() else ""
        print(f"croupier is running already, at {url}" if url else "croupier is starting already.")
        if browser and url:
            open_page(url).join()
        return
    except OSError as error:
        fail(f"{address.parent}: {error.strerror}. Check the folder, or run one command with --data")
    address.unlink(missing_ok=True)
    from croupier.lobby.program import Program
    from croupier.web.common.server import CannotListen, listen, serving
    from croupier.web.lobby.app import Name, lobby_app

    stop_like_ctrl_c()
    with held, closing(Printer(sys.stdout)) as out, suppress(KeyboardInterrupt), ExitStack() as stack:
        try:
            listener = stack.enter_context(listen(port))
        except CannotListen as error:
            fail(str(error))
        programs = {name: Program(out.say) for name in get_args(Name)}
        for program in programs.values():
            stack.callback(program.stop)
        url = stack.enter_context(serving(lobby_app(programs, table_data(None)), listener))
        address.write_text(url)
        out.say(f"Choose the demo, a table, a school or a pit at {url}")
        out.say("Leave this window open: Ctrl-C stops all that was started there. For commands, see croupier --help.")
        if browser:
            open_page(url)
        wait_for_ctrl_c()
