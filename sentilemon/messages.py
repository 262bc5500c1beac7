"""Progress and notes go to standard error, so that standard output holds results alone."""

import logging


def log_to_terminal() -> None:
    log = logging.getLogger("sentilemon")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
