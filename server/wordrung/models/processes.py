"""Worker processes that do not outlive the one that started them."""

import multiprocessing
import os
import signal
from threading import Thread


def follow_parent() -> None:
    """For a pool's `initializer`. Without it, a parent that is killed leaves its workers waiting."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    Thread(target=follow, daemon=True).start()
