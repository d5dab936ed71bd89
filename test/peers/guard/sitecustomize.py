"""Python loads this at start from PYTHONPATH. It fails any look-up or connection that would leave this machine."""

import ipaddress
import sys


def is_loopback(host):
    try:
        return host in (None, "localhost", b"localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def guard(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not is_loopback(host.decode() if isinstance(host, bytes) else host):
        # The tests look for this line, since a library may swallow the error.
        print(f"NOT LOOPBACK: {host}", file=sys.stderr, flush=True)
        raise OSError(f"Tests may only connect to loopback, not to {host}")


sys.addaudithook(guard)
