"""Child processes that leave nothing behind."""

import multiprocessing
import os
import threading


def die_with_parent() -> None:
    """Otherwise this process would outlive a parent that is killed, and keep its port or its memory."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()


def join_django() -> None:
    """Sets up a worker of a process pool."""
    import django
    from threadpoolctl import threadpool_limits

    die_with_parent()
    django.setup()
    threadpool_limits(1)
