import datetime
import threading

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import jobs
from ships.importing import job, posting, tasks
from ships.importing.models import Content, Stage, Upload
from ships.models import Officer, Record, Ship, TaskForce

FLEET = "Name,Task force,Commissioned\nAlder,Picket,2360\nBirch,Picket,2399\n"


class PowerCut(BaseException):
    """Nothing catches it, so it leaves the database as a killed process would."""


@pytest.fixture
def queued(importer, api):
    importer.upload(FLEET)
    assert api.send("post", f"{importer.path}/post").json()["state"] == "queued"
    return importer


def fail_at_the_last_step(monkeypatch, error):
    def insert(model, columns, rows, real=posting.bulk.insert):
        if model is posting.Trace:
            raise error
        real(model, columns, rows)

    monkeypatch.setattr(posting.bulk, "insert", insert)


def go_quiet(minutes=1):
    Upload.objects.update(heartbeat=timezone.now() - datetime.timedelta(minutes=minutes))


def written():
    return [model.objects.count() for model in (Ship, Officer, TaskForce, Record)]


def test_a_failure_posts_nothing_says_so_and_can_be_tried_again(queued, monkeypatch):
    with monkeypatch.context() as patch:
        fail_at_the_last_step(patch, OSError("disk full"))
        job.run(queued.id)
    state = queued.state()
    assert (state["state"], state["error"].startswith("Nothing was imported.")) == ("failed", True)
    assert written() == [0, 0, 0, 0]
    queued.post()
    assert (written(), Content.objects.count()) == ([2, 1, 1, 1], 0)


def test_an_interrupted_import_is_taken_up_again(queued, monkeypatch):
    with monkeypatch.context() as patch:
        fail_at_the_last_step(patch, PowerCut)
        with pytest.raises(PowerCut):
            job.run(queued.id)
    monkeypatch.setattr(jobs, "enqueue", lambda task, upload: task(upload))
    job.run(queued.id)
    assert (queued.state()["state"], written()) == ("writing", [0, 0, 0, 0])
    go_quiet()
    queued.state()
    assert (queued.state()["state"], written()) == ("done", [2, 1, 1, 1])


def test_a_large_import_is_not_taken_for_dead_while_it_works(queued):
    Upload.objects.update(stage=Stage.CHECKING, attempts=1, tally={"rows": 100_000})
    go_quiet(minutes=2)
    job.run(queued.id)
    assert Upload.objects.values_list("stage", "attempts").get() == (Stage.CHECKING, 1)


def test_a_restart_takes_up_an_import_that_nobody_is_watching(queued, monkeypatch):
    monkeypatch.setattr(jobs, "enqueue", lambda task, upload, after: task(upload))
    tasks.resume_imports()
    assert written() == [2, 1, 1, 1]


def test_an_import_that_keeps_being_interrupted_says_that_it_failed(queued, monkeypatch, gm_client):
    fail_at_the_last_step(monkeypatch, PowerCut)
    for _ in range(3):
        with pytest.raises(PowerCut):
            job.run(queued.id)
        go_quiet()
    job.run(queued.id)
    assert (
        "Nothing was imported. The job was interrupted 3 times"
        in gm_client.get(f"/c/reach/import/{queued.id}/").text
    )


def test_a_job_that_no_worker_takes_says_so(queued):
    go_quiet(minutes=11)
    assert "No worker" in queued.state()["error"]
    job.run(queued.id)
    assert written() == [0, 0, 0, 0]


def test_a_ship_added_just_before_the_lock_is_not_doubled(queued, api, monkeypatch):
    def cargo(*arguments):
        api.commission("Alder")
        return posting.Cargo(*arguments)

    monkeypatch.setattr(job, "Cargo", cargo)
    job.run(queued.id)
    assert "changed since the preview" in queued.state()["error"]
    assert Ship.objects.count() == 1


def test_ships_added_in_batches_keep_their_own_rows(importer, monkeypatch):
    monkeypatch.setattr(posting, "BATCH", 2)
    importer.bring("Name,Complement,Captain\n" + "".join(f"S{n},{n},C{n}\n" for n in range(1, 6)))
    found = Ship.objects.order_by("pk").values_list("name", "complement", "commander__name")
    assert list(found) == [(f"S{n}", n, f"C{n}") for n in range(1, 6)]


def test_a_queued_import_cannot_be_edited_but_can_be_stopped(queued, api):
    assert "no longer be changed" in api.send("patch", queued.path, {"complement": 5}).text
    assert api.send("delete", queued.path).status_code == 204
    job.run(queued.id)
    assert written() == [0, 0, 0, 0]


def test_a_repeated_upload_or_post_is_one_import(importer):
    key = {"Idempotency-Key": "a"}
    assert importer.send(FLEET, **key).json()["id"] == importer.send(FLEET, **key).json()["id"]
    assert importer.send(FLEET + "Cedar", **key).status_code == 409
    assert importer.bring(FLEET)["record"] == importer.post()["record"] == Record.objects.get().pk


def test_the_task_runs_after_the_request_and_records_the_gms_name(transactional_db, queued):
    jobs.drain()
    assert (queued.state()["percent"], Record.objects.get().author) == (100, "gm")


def test_two_jobs_at_once_post_one_record(transactional_db, importer, monkeypatch):
    monkeypatch.setattr(jobs, "enqueue", lambda *arguments: None)
    monkeypatch.setattr(job, "SILENCE", datetime.timedelta(0))
    both_ready = threading.Barrier(2, timeout=60)

    def cargo(*arguments):
        assert not connection.in_atomic_block
        both_ready.wait()
        return posting.Cargo(*arguments)

    def run():
        job.run(importer.id)
        connections.close_all()

    monkeypatch.setattr(job, "Cargo", cargo)
    importer.upload(FLEET)
    importer.api.send("post", f"{importer.path}/post")
    threads = [threading.Thread(target=run) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (Upload.objects.get().stage, written()) == (Stage.DONE, [2, 1, 1, 1])


def test_a_previews_queries_do_not_grow_with_its_rows(importer, gm_client):
    counts = []
    for size in (3, 60):
        table = "Name,Crew skill,Computed\n" + "".join(f"Ship {size}-{n},50,2360\n" for n in range(size))
        importer.bring(table)
        importer.upload(table.replace(",50,", ",51,"))
        with CaptureQueriesContext(connection) as queries:
            assert f"{size} ships will be changed" in gm_client.get(f"/c/reach/import/{importer.id}/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]
