import socket

import uvicorn


def serve(make_app):
    """Serves `make_app(port)` on a free loopback port, and prints the address."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    app = make_app(port)
    print(f"http://127.0.0.1:{port}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
