import pytest

from tests.browser.access.gallery import Gallery


@pytest.fixture
def gallery():
    with Gallery() as gallery:
        yield gallery
        gallery.shutdown()
