"""The Linux bundle's install.sh, around a stand-in for the program."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Linux script")
ROOT = Path(__file__).parents[2]


@pytest.fixture
def script(tmp_path):
    folder = shutil.copytree(ROOT / "packaging" / "linux", tmp_path / "unpacked")
    (folder / "_internal").mkdir()
    for name in ("pcadesk", "share/pcadesk.svg", "THIRD-PARTY-NOTICES.txt"):
        (folder / name).write_text(name)
    return folder / "install.sh"


@pytest.fixture
def local(tmp_path):
    return tmp_path / "a $5 home" / ".local"


def run(script, local, *words):
    environment = {"HOME": str(local.parent), "PATH": os.defpath}
    return subprocess.run([script, *words], env=environment, capture_output=True, text=True)


def test_installs_and_removes_all_but_the_user_s_work(script, local):
    assert run(script, local).returncode == 0
    assert (local / "bin/pcadesk").read_text() == "pcadesk"
    program = str(local / "lib/pcadesk/pcadesk").replace("$", r"\\$")
    assert f'Exec="{program}" %f' in (local / "share/applications/pcadesk.desktop").read_text()
    (local / "share/pcadesk").mkdir()
    (local / "share/pcadesk/unsaved").touch()
    assert run(local / "lib/pcadesk/install.sh", local, "--uninstall").returncode == 0
    assert list(local.rglob("*pcadesk*")) == [local / "share/pcadesk"]
    assert (local / "share/pcadesk/unsaved").exists()


def test_a_new_version_leaves_nothing_of_the_old(script, local):
    run(script, local)
    (local / "lib/pcadesk/_internal/old.so").touch()
    assert run(script, local).returncode == 0
    assert list((local / "lib/pcadesk/_internal").iterdir()) == []


def test_the_installed_copy_can_install_itself_again(script, local):
    run(script, local)
    assert run(local / "lib/pcadesk/install.sh", local).returncode == 0
    assert (local / "bin/pcadesk").read_text() == "pcadesk"


def test_another_installation_s_command_is_left_alone(script, local):
    (local / "bin").mkdir(parents=True)
    (local / "bin/pcadesk").write_text("from pip")
    assert "another installation" in run(script, local).stdout
    run(script, local, "--uninstall")
    assert (local / "bin/pcadesk").read_text() == "from pip"


def test_an_unknown_option_installs_nothing(script, local):
    assert run(script, local, "--remove").returncode == 2
    assert not local.exists()
