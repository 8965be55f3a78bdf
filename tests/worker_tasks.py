"""Tasks that kill their own worker. They live here so that a spawned worker can import them."""

import os
import signal
from multiprocessing.connection import Connection


def die_once(marker):
    if not marker.exists():
        marker.touch()
        signal.raise_signal(signal.SIGKILL)
    return marker.name


def die_while_answering(marker):
    def send_half(connection, data):
        os.write(connection.fileno(), bytes(data)[:-5])
        die_once(marker)

    if not marker.exists():
        Connection._send = send_half
    return marker.name


def square_unless_seven(number):
    if number == 7:
        signal.raise_signal(signal.SIGKILL)
    return number * number
