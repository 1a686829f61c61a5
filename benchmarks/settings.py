from sfcweb.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline"
ALLOWED_HOSTS = ["testserver", "127.0.0.1"]
LOGGING["loggers"]["axes"] = {"level": "ERROR"}  # type: ignore[index]  # noqa: F405
