from sfcweb.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline"
ALLOWED_HOSTS = ["testserver", "127.0.0.1"]
