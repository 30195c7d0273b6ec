import pytest
from browsing import DESKTOP, RUNTIME, chromium, served, settled

MARKUP = "<img src=x onerror=alert(1)></script>$title"


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def riddle(make_pack):
    """A short game with markup in each place where an author's words can stand."""
    rules = f"""
        ## {MARKUP}
        setting luck: int = 0
        state gold: int = 0
        question stake() -> int:
            prompt "Stake? {MARKUP}"
            option 1 as "One {MARKUP}":
                preview "Win {MARKUP}": roll d6 + luck > 4
            option 2:
                preview "Win": roll d6 + luck > 5
            default 1
        ## [R-1] A stake is paid at once. {MARKUP}
        rule bet():
            gold += ask stake()
            say "Gold {{gold}} {MARKUP}"
        rule campaign() -> int:
            show heading("{MARKUP}")
            bet()
            bet()
            return gold
        command sheet:
            say "Purse {{gold}} {MARKUP}"
    """
    manifest = f"name: riddle\nversion: 1.0.0\ntitle: '{MARKUP}'\ndescription: '\"{MARKUP}'\n"
    return make_pack({"pack.yaml": manifest, "riddle.rules": rules}, "riddle")


@pytest.fixture
def make_road(make_pack):
    """Makes a game called `road` that never ends, in the folder of this name."""

    def making(folder="road", pace=1):
        rules = f"""
            state miles: int = 0
            question way() -> int:
                prompt "Mile {{miles}}?"
                option {pace}
                option 5
                default {pace}
            rule campaign():
                go walk()
            rule walk():
                show heading("Inn {{miles}}")
                miles += ask way()
                go walk()
            rule try_shortcut(cut: Shortcut):
                miles = cut.miles
                go walk()
            kind Shortcut in shortcuts:
                miles: int
            command status:
                say "Ann and Bob"
        """
        files = {"road.rules": rules, "cuts.yaml": "shortcuts: {ford: {miles: 40}}"}
        return make_pack(files | {"pack.yaml": "name: road\nversion: 1.0.0\n"}, folder)

    return making


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser):
    """Opens a tab; all of a test's are in one profile. An error in its scripts fails the test."""
    errors, contexts = [], []

    def opening(device=DESKTOP):
        contexts[:] = contexts or [browser.new_context(**device)]
        page = contexts[0].new_page()
        page.set_default_timeout(90_000)
        page.on("pageerror", errors.append)
        page.on("dialog", errors.append)
        return page

    yield opening
    for context in contexts:
        context.close()
    assert [error for error in errors if "answered 404" not in str(error)] == []


@pytest.fixture
def publish(rulekeep, tmp_path):
    """Exports packs to a folder of one host, and gives its address."""
    with served(tmp_path / "host") as address:

        def publishing(*packs, at="site"):
            named = [word for pack in packs for word in ("-p", pack)]
            exported = rulekeep("export", *named, "-o", f"host/{at}", "--runtime", RUNTIME)
            assert exported.exit_code == 0, exported.output
            return f"{address}{at}/"

        yield publishing


@pytest.fixture
def visit(new_tab):
    """Opens an address in a new tab, and waits for its first question."""

    def visiting(address, device=DESKTOP, script=""):
        page = new_tab(device)
        page.add_init_script(script)
        page.goto(address)
        settled(page)
        return page

    return visiting
