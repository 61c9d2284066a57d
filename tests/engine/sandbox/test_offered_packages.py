"""Packages that an operator offers, in the real sandbox."""

import os
import re
from contextlib import closing

import pytest

from engine.bundle import Bundle
from engine.errors import InputError
from engine.games import GAMES
from engine.limits import MB, PlayLimits
from engine.play.upload_check import try_bot
from engine.runtime import packages
from engine.sandbox import SandboxUnavailableError
from engine.sandbox.preload import EVERYTHING, Extras
from engine.sandbox.template_pool import Sandbox
from tests.cli.command import SHORT_GAME, arena
from tests.engine.sandbox.tables import PLAIN, SHORT
from tests.parts import require_sandbox

ACT = "\ndef act(view):\n    return view.legal[0]\n"
USES_OF_SCIPY = {
    "cluster": "cluster.vq.kmeans2(A, A[:2])[1].size == 6 and cluster.hierarchy.linkage(A).size",
    "constants": "constants.value('speed of light in vacuum') == 299792458",
    "fft": "fft.fft([1, 1])[0] == 2 and fft.dctn(A, workers=-1).size",
    "integrate": "round(integrate.quad(abs, 0, 2)[0]) == 2"
    " and integrate.solve_ivp(lambda t, y: -y, (0, 1), [1], method='LSODA').success",
    "interpolate": "round(float(interpolate.CubicSpline([0, 1, 2], [0, 1, 4])(3))) == 9",
    "io": "io.savemat('a.mat', {'a': A}) or (io.loadmat('a.mat')['a'] == A).all()",
    "linalg": "round(linalg.det(linalg.expm(numpy.zeros((300, 300))))) == 1 and linalg.svd(A)",
    "ndimage": "ndimage.label([1, 0, 1])[1] == 2",
    "optimize": "round(optimize.minimize(lambda x: (x[0] - 3) ** 2, [0]).x[0]) == 3"
    " and optimize.linprog([1], bounds=(2, 5)).fun == 2"
    " and optimize.milp([-1], integrality=[1], bounds=(0, 2.5)).fun == -2"
    " and optimize.linear_sum_assignment(A)[0].size == 6"
    " and optimize.differential_evolution(lambda x: x[0] ** 2, [(-1, 1)], maxiter=3).nit",
    "signal": "list(signal.convolve([1, 1], [1, 1])) == [1, 2, 1] and signal.butter(2, 0.2)",
    "sparse": "sparse.linalg.eigsh(sparse.csr_array(A + A.T), 1)[0].size"
    " and sparse.linalg.spsolve(sparse.csc_array(A), A[0]).size"
    " and sparse.csgraph.shortest_path(A).size",
    "spatial": "spatial.KDTree(A).query(A[2])[1] == 2 and spatial.distance.cdist(A, A).size",
    "special": "special.comb(5, 2) == 10 and special.softmax([1, 1])[0] == 0.5",
    "stats": "stats.hypergeom(4, 2, 1).pmf(1) == 0.5 and stats.norm.rvs(size=2).size"
    " and stats.qmc.Sobol(2).random(2).size and stats.ttest_ind(A[0], A[1]).pvalue",
}


def verdict_on(sandbox, source, limits=PlayLimits(cpu_seconds=5, memory_bytes=64 * MB)):  # noqa: B008
    bot = Bundle("bot.py", {"bot.py": (source + ACT).encode()})
    return try_bot(sandbox, GAMES["skyjo"], SHORT, [bot, PLAIN], limits)


@pytest.fixture(scope="class")
def sandbox():
    require_sandbox()
    with pytest.MonkeyPatch.context() as patch, closing(Sandbox()) as sandbox:
        patch.setenv(packages.VARIABLE, "scipy")
        yield sandbox


@pytest.mark.slow
class TestSciPy:
    def test_only_a_bot_that_names_it_has_it_loaded(self, sandbox):
        source = "import sys\nassert 'sci' 'py' not in sys.modules"
        assert verdict_on(sandbox, source).fault is None
        sandbox.check_packages()
        assert [*sandbox._templates] == [Extras.NONE]

    @pytest.mark.parametrize("name", USES_OF_SCIPY)
    def test_each_part_works_sealed(self, sandbox, name):
        source = f"import numpy\nfrom scipy import {name}\nA = numpy.random.rand(6, 6)\n"
        fault = verdict_on(sandbox, f"{source}assert {USES_OF_SCIPY[name]}").fault
        assert fault is None, fault.cause

    @pytest.mark.parametrize(
        ("source", "reason", "cause"),
        [
            ("scipy.linalg.hilbert(4000)", "memory", ""),
            ("scipy.spatial.KDTree([[0], [1]]).query([[0], [1]], workers=2)", "crash", "thread"),
            ("open(scipy.__file__)", "crash", "FileNotFoundError"),
            ("import matplotlib", "crash", "This arena also offers scipy."),
        ],
    )
    def test_the_limits_still_hold(self, sandbox, source, reason, cause):
        fault = verdict_on(sandbox, f"import scipy\n{source}").fault
        assert (fault.reason, cause in fault.cause) == (reason, True), fault.cause

    def test_its_scripts_for_developers_are_not_run(self, sandbox):
        source = "import scipy, sys\nassert not any('_precompute' in name for name in sys.modules)"
        assert verdict_on(sandbox, source).fault is None

    def test_its_template_has_every_layer(self, sandbox):
        assert sandbox._template(EVERYTHING).layers == sandbox._template(Extras.NONE).layers


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Installs and offers a package called `toy`."""

    def offer(source):
        (tmp_path / "site/toy").mkdir(parents=True, exist_ok=True)
        (tmp_path / "site/toy/__init__.py").write_text(source)
        (tmp_path / "site/toy/late.py").write_text("ANSWER = 42")
        monkeypatch.syspath_prepend(tmp_path / "site")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))

    require_sandbox()
    monkeypatch.setenv(packages.VARIABLE, "toy")
    return offer


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_check_knows_of_a_package_and_of_its_late_imports(offer, tmp_path, flags):
    offer("def ask():\n    from toy.late import ANSWER\n    return ANSWER")
    (bot := tmp_path / "bot.py").write_text(f"import toy\nassert toy.ask() == 42{ACT}")
    assert "on offer: toy." in arena("check", *SHORT_GAME, bot, *flags).stdout
    refused = arena("check", *SHORT_GAME, bot, *flags, env={packages.VARIABLE: ""}, status=1)
    assert "set ARENA_MODULES" in refused.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import threading; threading.Timer(20, int).start()", "starts a thread"),
        ("import mmap; SHARED = mmap.mmap(-1, 10)", "maps shared memory"),
        ("FILE = open(__file__)", "keeps a file"),
        ("import its_dependency", "fails on import"),
    ],
)
def test_a_package_that_cannot_work_sealed_is_no_bots_fault(offer, source, message):
    offer(source)
    with closing(Sandbox()) as sandbox, pytest.raises(SandboxUnavailableError, match=message):
        verdict_on(sandbox, "import toy")


@pytest.mark.slow
def test_a_sandbox_stays_closed_until_the_package_is_mended(offer):
    with closing(Sandbox()) as sandbox:
        with pytest.raises(SandboxUnavailableError, match="toy, which is not installed"):
            sandbox.check_packages()
        offer("1 / 0")
        for thorough in (True, False):
            with pytest.raises(SandboxUnavailableError, match="ZeroDivisionError"):
                sandbox.check_packages(thorough)
        offer("")
        sandbox.check_packages()


@pytest.mark.parametrize("value", ["scikit-learn", "scipy.stats", "socket", "arena", "scipy>=1"])
def test_only_whole_installed_packages_can_be_named(monkeypatch, value):
    monkeypatch.setenv(packages.VARIABLE, f"scipy, {value}")
    with pytest.raises(InputError, match=packages.VARIABLE):
        packages.offered()


@pytest.mark.slow
def test_a_package_leaves_no_temporary_files_and_no_last_words(offer, capfd):
    offer(
        "import atexit, shutil, tempfile\n"
        "CACHE = tempfile.mkdtemp()\n"
        "atexit.register(shutil.rmtree, CACHE)"
    )
    with closing(Sandbox()) as sandbox:
        cause = verdict_on(sandbox, "import toy\nraise ValueError(f'<{toy.CACHE}>')").fault.cause
    assert not os.path.exists(re.findall("<(/.*)>", cause)[-1])
    assert capfd.readouterr().err == ""
