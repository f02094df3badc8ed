"""Keeps the links' tokens, and the start page's secret, out of the logs."""

import logging
import re

from flask import Flask

_TOKEN = re.compile(r"((?<=/join/)|(?<=/start/))[^\s\"']+")


def install(app: Flask) -> None:
    # Each of these names the path of a request that failed.
    for logger in (app.logger, logging.getLogger("waitress"), logging.getLogger("werkzeug")):
        logger.addFilter(_hide_tokens)


def _hide_tokens(record: logging.LogRecord) -> bool:
    record.msg, record.args = _TOKEN.sub("...", record.getMessage()), ()
    return True
