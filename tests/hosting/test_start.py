import re
import signal
import stat
from types import SimpleNamespace

import pytest

from sfcweb.hosting import lan
from tests.hosting.installation import check_the_demo, sign_in
from tests.hosting.processes import free_port, listening, wait_until


def test_a_first_start_prints_the_way_in_and_a_second_keeps_what_was_made(new_site):
    site = new_site(admin=False)
    site.start("--demo")
    assert f"running at {site.url}/" in site.server.output
    check_the_demo(site)
    assert stat.S_IMODE(site.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((site.data / "secret-key").stat().st_mode) == 0o600
    with site.browser() as browser:
        sign_in(browser)
        # As Ctrl-C does, to every process, and with a browser's connection still open.
        site.server.signal_all(signal.SIGINT)
        assert site.server.popen.wait(60) == 0
        assert not re.search("warn|error|traceback", site.server.output, re.IGNORECASE), site.server.output

        site.start("--demo")
        assert "first admin" not in site.server.output
        assert site.count("campaigns_campaign") == 1
        assert browser.get("/c/demo/").status_code == 200


def test_an_admin_who_is_there_already_is_the_demos_gm(new_site):
    site = new_site()
    site.start("--demo")
    assert site.query("SELECT role FROM campaigns_membership") == [("gm",)]


def test_a_port_in_use_is_named_and_a_killed_server_gives_it_up(new_site):
    site = new_site()
    site.start()
    assert f"Port {site.port} is already in use" in site.refused("start", "--port", site.port)
    site.server.stop(signal.SIGKILL)
    wait_until(lambda: not listening(site.port), "the port")


def test_servers_that_start_together_migrate_in_turn(new_site):
    site = new_site("postgresql", admin=False)
    for server in [site.spawn("start", "--port", free_port()) for _ in range(2)]:
        server.wait_for("Ctrl-C")


def test_bad_settings_are_explained(new_site, tmp_path):
    (tmp_path / "file").touch()
    for settings, words in [
        ({"SFC_URL": "fleet.example.org"}, "SFC_URL is an address"),
        ({"SFC_DATA_DIR": str(tmp_path / "file")}, "Cannot use the data folder"),
        ({"DATABASE_URL": f"postgres://sfcweb@127.0.0.1:{free_port()}/sfcweb"}, "Database error: connection"),
    ]:
        site = new_site(admin=False, **settings)
        assert words in site.refused("start", "--port", site.port)
    assert "1 to 65535" in site.refused("start", "--port", 70000)


@pytest.mark.parametrize("flags", [[], ["--lan"]])
def test_only_lan_answers_to_this_computers_other_addresses(new_site, flags):
    site = new_site()
    site.start(*flags)
    # All of 127/8 is this computer, but only a server that listens everywhere is found at the rest of it.
    assert listening(site.port, "127.0.0.2") == bool(flags)
    with site.browser() as browser:
        assert browser.get("/accounts/login/", headers={"Host": "stranger.example"}).status_code == 400
    for name in [*lan.addresses(), lan.names()[1]]:
        host = f"{name}:{site.port}"
        with site.browser(headers={"Host": host, "Origin": f"http://{host}"}) as phone:
            if flags:
                sign_in(phone)
            else:
                assert phone.get("/accounts/login/").status_code == 400
    for address in lan.addresses():
        assert (f"http://{address}:{site.port}/" in site.server.output) == bool(flags)


def test_the_home_networks_address_comes_first(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.8.0.2", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for ip in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan.addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
