from net.fixtures import isolated, public, server  # noqa: F401
