import pytest
from hypothesis import Phase, settings

from perceptron.cli import main
from perceptron.i18n import use_language

_PHASES = [Phase.explicit, Phase.generate]  # Shrinking a failure can take minutes.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, phases=_PHASES)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    yield
    use_language("en")


@pytest.fixture
def command(capsys):
    """Runs the command line. It returns what was printed, which for a failure is the error."""

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        out, err = capsys.readouterr()
        if status:
            assert out == "" and err.count("\n") == 1
        return err if status else out

    return run
