import pytest


@pytest.fixture(scope="module")
def browser():
    from tests.web.browsing import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a tab in a browser of its own, or beside another tab. No page may fail, or call another address."""
    from tests.web.browsing import LAPTOP, Reviewer

    tabs = []

    def open_tab(address, device=LAPTOP, beside=None, before="", **options):
        context = beside.page.context if beside else browser.new_context(**device | options)
        if before:
            context.add_init_script(before)
        tabs.append((address, Reviewer(context, address)))
        return tabs[-1][1]

    yield open_tab
    for address, tab in tabs:
        tab.page.context.close()
        assert tab.errors == []
        assert [url for url in tab.addresses if not url.startswith((address, "blob:", "data:"))] == []
