import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from campaigns.models import Role, User
from tests.support import Api


def at_once(*requests):
    """The statuses of several API calls, each an Api and the arguments to its `send`."""
    start = threading.Barrier(len(requests))

    def send(request):
        api, *arguments = request
        start.wait()
        try:
            return api.send(*arguments).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))


def test_gms_who_all_leave_at_once_leave_one_behind(transactional_db, campaign, member):
    gms = [member(f"gm{n}", Role.GM) for n in range(4)]
    assert at_once(*[(Api(gm, "reach"), "delete", f"members/{gm.pk}") for gm in gms]) == [204, 204, 204, 422]
    assert campaign.memberships.count() == 1


def test_the_last_place_on_a_link_goes_to_one_person(transactional_db, api, api_at):
    body = {"secret": api.post("invitations")["secret"]}
    users = [api_at(User.objects.create_user(f"user{n}"), "account") for n in range(4)]
    assert at_once(*[(user, "post", "campaigns", body) for user in users]) == [200, 404, 404, 404]
    assert api.get("members")["count"] == 2
