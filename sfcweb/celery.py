import os

from celery import Celery
from celery.signals import heartbeat_sent

from sfcweb.hosting.heartbeat import beat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sfcweb.settings")

app = Celery("sfcweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
heartbeat_sent.connect(beat)
