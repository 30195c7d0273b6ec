import pytest
from editing import Editor


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.close()


@pytest.fixture
def editor(running):
    yield running
    running.close_all()
