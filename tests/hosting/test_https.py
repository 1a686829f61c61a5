"""Behind Caddy, as docs/hosting.md sets it up, with a certificate that Caddy signs itself."""

from contextlib import closing

from tests.hosting.installation import become_first_admin, sign_in
from tests.hosting.processes import Process, free_port, program

CADDYFILE = """
{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    storage file_system certificates
}}
localhost:{public} {{
    bind 127.0.0.1
    reverse_proxy 127.0.0.1:{private}
}}
"""


def test_behind_an_https_proxy_forms_work_and_nothing_goes_in_the_clear(new_site):
    caddy, port = program("caddy", "Caddy"), free_port()
    public = f"https://localhost:{port}"
    site = new_site(admin=False, SFC_URL=public)
    (site.folder / "Caddyfile").write_text(CADDYFILE.format(public=port, private=site.port))
    home = {"XDG_CONFIG_HOME": str(site.folder), "XDG_DATA_HOME": str(site.folder)}
    site.processes.append(proxy := Process([caddy, "run"], site.folder, env=home))
    site.start()
    proxy.wait_for("certificate obtained successfully")
    assert f"first admin at {public}/" in site.server.output

    with closing(site.browser(base_url=public, headers={"Origin": public})) as browser:
        become_first_admin(site, browser)
        assert "max-age" in sign_in(browser).headers["Strict-Transport-Security"]
        assert {cookie.name for cookie in browser.cookies.jar if cookie.secure} >= {"csrftoken", "sessionid"}

    with site.browser() as plain:
        assert plain.get("/accounts/login/").headers["Location"] == f"{public}/accounts/login/"
        assert plain.get("/healthz").status_code == 200
