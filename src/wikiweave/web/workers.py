"""Several processes behind one socket. uvicorn's supervisor replaces any that dies."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.vectors.devices import use_device
from wikiweave.web.app import app_for
from wikiweave.web.settings import ServerSettings
from wikiweave.workspace.folder import open_workspace

# prometheus_client reads it as it is imported, and then keeps its values in that folder.
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
# A worker that loads an encoder can be silent for long.
HEALTH_CHECK_SECONDS = 120
_FAILURE, _DEVICE_TAKEN = "failure", "device-taken"


def run_workers(
    settings: ServerSettings,
    configured: Callable[..., uvicorn.Config],
    listener: socket.socket,
    workers: int,
    greeting: str,
) -> None:
    TitleIndex(open_workspace(settings.workspace)).aligned_pairs()
    with TemporaryDirectory(prefix="wikiweave-workers-") as folder:
        scratch, level = Path(folder), log.getEffectiveLevel()
        start = partial(_worker_app, replace(settings, scratch=scratch), level, workers, greeting)
        config = configured(
            start, factory=True, workers=workers, timeout_worker_healthcheck=HEALTH_CHECK_SECONDS
        )
        os.environ[METRICS_FOLDER] = folder
        try:
            Multiprocess(config, [listener]).run()
        finally:
            del os.environ[METRICS_FOLDER]
        if (scratch / _FAILURE).exists():
            raise InputError((scratch / _FAILURE).read_text("utf-8"))


def _worker_app(settings: ServerSettings, level: int, workers: int, greeting: str) -> FastAPI:
    assert settings.scratch
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(level)
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    try:
        (settings.scratch / _DEVICE_TAKEN).touch(exist_ok=False)
    except FileExistsError:
        # A copy of the models for each worker would fill a GPU.
        use_device("cpu")
    try:
        app = app_for(settings)
    except InputError as error:
        (settings.scratch / _FAILURE).write_text(str(error), "utf-8")
        raise SystemExit(STARTUP_FAILURE) from error
    (settings.scratch / f"ready-{os.getpid()}").touch()
    if len([*settings.scratch.glob("ready-*")]) >= workers:
        with suppress(FileExistsError):
            (settings.scratch / "greeted").touch(exist_ok=False)
            log.info("%s", greeting)
    return app


def _stop_with_supervisor() -> None:
    """After a `kill -9` of the server, its workers must not keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
