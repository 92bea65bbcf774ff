"""Phones with no browser, on the page's routes and gates, without a socket."""

import pytest
from starlette.testclient import TestClient

from benchmarks.rig.visitor import Visitor, owners_client
from pixies.hosting.gates import public_site
from pixies.page.app import phone_page

PUBLIC = "https://pixies.example"


@pytest.fixture
def new_visitor(home):
    app = phone_page(None)
    return lambda: Visitor(owners_client(app))


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def site(home):
    return public_site(PUBLIC)


@pytest.fixture
def public(site):
    app = phone_page(site)
    return lambda address="192.0.2.7": Visitor(TestClient(app, PUBLIC, client=(address, 1))).arrive()
