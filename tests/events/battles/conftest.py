import pytest


@pytest.fixture
def halcyon(api):
    chain = [{"name": "Tovan Rell", "rank": "CDR"}, {"name": "Amara Osei", "rank": "LCDR"}]
    return api.commission("USS Halcyon", registry="NCC-61840", chain=chain)


@pytest.fixture
def kestrel(api):
    return api.commission("USS Kestrel", registry="NCC-9")
