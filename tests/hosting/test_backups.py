import stat
import time
from pathlib import Path

from tests.hosting.crowd import Crowd
from tests.hosting.fleet import Fleet
from tests.hosting.installation import scale

LATER = "INSERT INTO django_migrations (app, name, applied) VALUES ('ships', '9999_later', '2300-01-01')"


def contents(site):
    """Every row of every table."""
    tables = site.query(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        if "DATABASE_URL" in site.env
        else "SELECT name FROM sqlite_master WHERE type = 'table'"
    )
    return {table: sorted(map(repr, site.query(f"SELECT * FROM {table}"))) for (table,) in tables}


def last_word(output):
    return Path(output.split()[-1])


def test_a_backup_restores_to_identical_ledgers(new_site, database):
    site, copy = new_site(database), new_site(database, admin=False)
    site.run("demo", "--ships", scale(12, 10_000))
    began = time.monotonic()
    file = last_word(site.run("backup", site.folder))
    backed_up = time.monotonic()
    copy.run("restore", file)
    print(
        f"\n{site.count('ships_entry')} entries, {file.stat().st_size / 1e6:.1f} MB:",
        f"backup {backed_up - began:.1f} s, restore {time.monotonic() - backed_up:.1f} s",
    )

    assert site.count("ships_entry") > 50
    assert contents(copy) == contents(site)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    copy.run("verify")
    copy.run("demo", "--slug", "new-rows-get-new-ids", "--ships", 2)


def test_a_backup_made_during_play_is_whole_and_has_all_that_came_before(new_site, database):
    site, copy = new_site(database), new_site(database, admin=False)
    site.start()
    crowd = Crowd(site)
    with crowd.writing():
        before = list(crowd.receipts)
        site.run("backup", "during play")
    assert len(crowd.receipts) > len(before)
    assert set(crowd.statuses) == {200}

    copy.run("restore", site.folder / "during play")
    assert crowd.faults(copy, acknowledged=before) == []


def test_restoring_over_data_must_be_asked_for_keeps_a_copy_and_needs_no_restart(new_site, database):
    site = new_site(database)
    site.start()
    crowd = Crowd(site)
    site.run("backup", "early")
    late = Fleet(site, "Late", ships=1)

    assert "--replace" in site.refused("restore", "early")
    assert late.get("ships")["count"] == 1

    with crowd.writing():
        kept = last_word(site.run("restore", "early", "--replace"))
    # A request that spans the swap may fail: one for each of the eight clients, at most.
    assert crowd.statuses[500] <= 8, site.server.output
    crowd.statuses.clear()
    with crowd.writing():
        pass
    assert set(crowd.statuses) == {200}, site.server.output
    assert late.client.get("late/ships").status_code == 404
    crowd.fleet.post("shakedowns", ship=crowd.fleet.ships[0])
    site.run("verify")

    site.run("restore", kept, "--replace")
    assert late.get("ships")["count"] == 1


def test_another_programs_tables_count_as_data(new_site, database):
    site, other = new_site(database), new_site(database, admin=False)
    site.run("backup", "ours")
    other.data.mkdir()
    other.query("CREATE TABLE recipes (name text)")
    assert "--replace" in other.refused("restore", site.folder / "ours")
    assert list(contents(other)) == ["recipes"]


def test_a_bad_file_is_refused_and_nothing_changes(new_site, database):
    site = new_site(database)
    site.run("demo", "--ships", 12)
    site.run("backup", "good")
    good, before = (site.folder / "good").read_bytes(), contents(site)
    other = b"PGDMP" if database == "sqlite" else b"SQLite format 3\0"

    for content, words in [
        (b"name,registry\n", "not a backup of SFC Web"),
        (other, "and this installation uses"),
        (good[: len(good) * 9 // 10], "is damaged" if database == "sqlite" else "pg_restore failed"),
    ]:
        (site.folder / "bad").write_bytes(content)
        assert words in site.refused("restore", "bad", "--replace")
    assert "No such file" in site.refused("restore", "absent", "--replace")
    assert "already exists" in site.refused("backup", "good")
    assert (site.folder / "good").read_bytes() == good
    assert contents(site) == before


def test_data_from_a_later_version_is_neither_restored_nor_served(new_site, database):
    site = new_site(database)
    site.run("backup", "ours")
    site.query(LATER)
    site.run("backup", "later")
    assert "later version" in site.refused("restore", "later", "--replace")
    assert "later version" in site.refused("start", "--port", site.port)

    site.run("restore", "ours", "--replace")
    assert site.count("django_migrations WHERE name = '9999_later'") == 0


def test_a_backup_from_an_earlier_version_is_brought_up_to_date(new_site, database):
    site = new_site(database)
    site.run("migrate", "sessions", "zero")
    site.run("backup", "earlier")
    site.run("migrate")
    site.run("restore", "earlier", "--replace")
    assert (site.count("django_session"), site.count("campaigns_user")) == (0, 1)


def test_a_damaged_sqlite_database_is_set_aside_by_a_restore(new_site):
    site = new_site()
    site.run("backup", "good")
    (site.data / "sfcweb.sqlite3").write_bytes(b"what a failing disk left" * 500)
    assert "--replace" in site.refused("restore", "good")

    kept = last_word(site.run("restore", "good", "--replace"))
    assert (kept / "sfcweb.sqlite3").read_bytes().startswith(b"what a failing disk left")
    assert site.count("campaigns_user") == 1


def test_start_backs_up_sqlite_before_it_migrates_and_only_then(new_site):
    site = new_site()
    site.start()
    assert not (site.data / "backups").exists()
    site.run("migrate", "sessions", "zero")
    health = site.browser().get("/healthz")
    assert (health.status_code, health.json()["database"]) == (503, "not migrated")
    site.server.stop()
    before = contents(site)

    site.start()
    (copy,) = (site.data / "backups").iterdir()
    assert str(copy) in site.server.output
    assert site.count("django_session") == 0
    as_it_was = new_site(admin=False)
    as_it_was.data.mkdir()
    copy.rename(as_it_was.data / "sfcweb.sqlite3")
    assert contents(as_it_was) == before
