"""The hint for a missing extra."""

import json
import platform
import sys

import pytest

from sentilemon.errors import install_hint, missing_module_hint


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out an environment as an installer leaves it."""

    def install(installer="pip", marker=None, origin=None):
        records = tmp_path / "sentilemon-1.dist-info"
        records.mkdir()
        (records / "METADATA").write_text("Name: sentilemon\nVersion: 1\n")
        (records / "INSTALLER").write_text(installer + "\n")
        if origin:
            (records / "direct_url.json").write_text(json.dumps(origin))
        if marker:
            (tmp_path / marker).touch()
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(sys, "prefix", str(tmp_path))
        monkeypatch.setattr(sys, "executable", "/env/python")

    return install


@pytest.mark.parametrize(
    ("installer", "marker", "command"),
    [
        ("pip", None, "/env/python -m pip install"),
        ("uv", None, "uv pip install --python /env/python"),
        ("pip", "pipx_metadata.json", "pipx install --force"),
        ("uv", "pipx_metadata.json", "pipx install --force"),
        ("uv", "uv-receipt.toml", "uv tool install --force"),
    ],
)
def test_the_hint_names_the_installer_and_the_clone(install, tmp_path, installer, marker, command):
    (clone := tmp_path / "my clone").mkdir()
    install(installer, marker, {"url": clone.as_uri(), "dir_info": {"editable": True}})
    assert install_hint("train").endswith(f"run: {command} --editable '{clone}[train]'")


@pytest.mark.parametrize(
    ("origin", "ending"),
    [
        (None, "in a clone of Sentilemon: /env/python -m pip install '.[train]'"),
        ({"url": "file:///gone", "dir_info": {}}, "in a clone of Sentilemon: /env/python -m pip install '.[train]'"),
        ({"url": "https://example.org/s.whl"}, "'sentilemon[train] @ https://example.org/s.whl'"),
        (
            {"url": "https://example.org/s.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "'sentilemon[train] @ git+https://example.org/s.git@abc'",
        ),
    ],
)
def test_the_hint_never_fetches_the_bare_name(install, origin, ending):
    install(origin=origin)
    assert missing_module_hint("sklearn.svm").endswith(ending)


def test_what_cannot_be_installed_gets_a_reason_and_no_command(monkeypatch):
    assert missing_module_hint("flask") is None
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 14, 0))
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(platform, "machine", lambda: "x86_64")
        word2vec, encoder = missing_module_hint("gensim.models"), missing_module_hint("torch")
    assert "Use Python 3.11 to 3.13" in word2vec
    assert encoder.endswith("than Intel Macs can install.")
