import pytest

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
