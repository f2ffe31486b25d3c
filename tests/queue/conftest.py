from support.stores import database, either, moot, server  # noqa: F401
