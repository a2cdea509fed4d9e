"""Where runs take place: in this process, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue

from ..errors import CallError
from . import messages as say
from .run_spec import RunSpec
from .tally import Tally
from .town import live

Ended = Iterator[tuple[int, Tally]]  # each seed and its tally, as the runs end
_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 30  # long enough for one to start, or to be restarted


def in_this_process(spec: RunSpec, seeds: Sequence[int]) -> Ended:
    return ((seed, live(spec, seed)) for seed in seeds)


def in_processes(spec: RunSpec, seeds: Sequence[int], workers: int) -> Ended:
    """Each worker is a pool of one, because a process that dies fails all that waits in its pool."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    idle: SimpleQueue[ProcessPoolExecutor] = SimpleQueue()

    def new_worker() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, context, _guard, (lifeline,))

    def run(seed: int) -> tuple[int, Tally]:
        worker = idle.get()
        try:
            return seed, worker.submit(live, spec, seed).result()
        except (BrokenProcessPool, MemoryError):
            worker.shutdown()
            worker = new_worker()
            return seed, Tally.failed(say.PROCESS_ENDED)
        except Exception as error:  # such as a full disk: the other runs may still end well
            return seed, _failed_by(error)
        finally:
            idle.put(worker)

    for _ in range(workers):
        idle.put(new_worker())
    threads = ThreadPoolExecutor(workers)
    try:
        for future in as_completed([threads.submit(run, seed) for seed in seeds]):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        held_end.close()
        threads.shutdown()
        while not idle.empty():
            idle.get().shutdown()
        lifeline.close()


def _guard(lifeline: Connection) -> None:
    """End this worker when its parent lets go or dies."""

    def watch() -> None:
        lifeline.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def on_a_cluster(spec: RunSpec, seeds: Sequence[int], address: str) -> Ended:
    try:
        import distributed
    except ImportError:
        raise CallError(say.NEEDS_DASK) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise CallError(say.NO_SCHEDULER(address=address, cause=error)) from None
    with client:
        futures = {client.submit(live, spec, seed, pure=False): seed for seed in seeds}
        ended: SimpleQueue[distributed.Future[Tally]] = SimpleQueue()
        for future in futures:
            future.add_done_callback(ended.put)  # type: ignore[no-untyped-call]
        last_staffed = time.monotonic()
        while futures:
            try:
                future = ended.get(timeout=1)
            except Empty:
                if client.nthreads():  # type: ignore[no-untyped-call]
                    last_staffed = time.monotonic()
                elif time.monotonic() > last_staffed + _SECONDS_WITHOUT_WORKERS:
                    break
                continue
            try:
                tally = future.result()
            except Exception as error:  # a lost worker, or whatever its own installation raises
                tally = _failed_by(error)
            last_staffed = time.monotonic()
            yield futures.pop(future), tally
        why = say.NO_WORKERS(address=address, seconds=_SECONDS_WITHOUT_WORKERS)
        if len(futures) == len(seeds):
            raise CallError(why)
        yield from ((seed, Tally.failed(why)) for seed in futures.values())


def _failed_by(error: Exception) -> Tally:
    return Tally.failed(f"{type(error).__name__}: {error}")
