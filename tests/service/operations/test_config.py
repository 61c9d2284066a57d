"""The operator's settings, and their page in the manual."""

import os
import re
import runpy
from pathlib import Path

import pytest
from django.core.mail.message import sanitize_address

from arena import config
from engine.errors import InputError
from engine.games._discovery import VARIABLE as GAMES_VARIABLE
from engine.limits import MB
from engine.runtime import packages

ROOT = Path(__file__).parents[3]


def documented():
    """Each variable in the page's tables, and its default."""
    page = (ROOT / "docs/settings.md").read_text()
    return dict(re.findall(r"^\| `([A-Z_]+)` \| (.+?) \|", page, re.MULTILINE))


def names_read(monkeypatch, read):
    names = set()
    with monkeypatch.context() as patch:
        patch.setattr(config, "_text", lambda name: names.add(name) or "")
        read()
    return names


def test_the_manual_lists_exactly_the_variables_that_are_read():
    source = "".join((ROOT / "arena" / name).read_text() for name in ("config.py", "settings.py"))
    read = re.findall(r'(?:_text|_number|_size|_url|choice|getenv|\.get)\(\s*"([A-Z_]+)"', source)
    named = re.findall(r'"(ARENA_[A-Z_]+)"', source)
    assert set(documented()) == {*read, *named, GAMES_VARIABLE, packages.VARIABLE} - {"OPTIONS"}


def test_the_manual_gives_every_limit_its_real_default(monkeypatch):
    defaults, names = config.limits(), names_read(monkeypatch, config.limits)
    assert len(names) > 10
    for name in names:
        monkeypatch.setenv(name, documented()[name])
        assert config.limits() == defaults, name
        monkeypatch.setenv(name, "7")
        assert config.limits() != defaults, name
        monkeypatch.delenv(name)


def test_a_size_may_be_a_fraction_and_an_empty_value_is_unset(monkeypatch):
    monkeypatch.setenv("ARENA_UPLOAD_MB", " 0.5 ")
    monkeypatch.setenv("ARENA_USER_BOTS", "")
    assert (config.limits().upload.upload_bytes, config.limits().active_bots) == (MB // 2, 20)


@pytest.mark.parametrize("value", ["0", "-1", "many", "nan", "inf", "5MB"])
def test_a_bad_number_is_refused_by_name(monkeypatch, value):
    monkeypatch.setenv("ARENA_UPLOAD_MB", value)
    with pytest.raises(InputError, match="ARENA_UPLOAD_MB must be a number above 0"):
        config.limits()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@host/db"),
        ("DATABASE_URL", "postgres://ada:hunter2@host"),
        ("DATABASE_URL", "postgres://ada:hunter2#x@host/db"),
        ("DATABASE_URL", "postgres://ada:12/hunter2@host/db"),
        ("DATABASE_URL", "postgres://ada:hunter2@[host/db"),
        ("DATABASE_URL", "sqlite://"),
        ("REDIS_URL", "redis://:hunter2@host:port/0"),
        ("REDIS_URL", "host:6379"),
        ("REDIS_URL", "rediss://:hunter2@host/0?ssl_cert_reqs=yes"),
        ("ARENA_PUBLIC_URL", "https://my_arena.example.org"),
        ("ARENA_PUBLIC_URL", "http://[fe80::1%25eth0]"),
        ("EMAIL_URL", "imap://ada:hunter2@host"),
        ("ARENA_PUBLIC_URL", "arena.example.org"),
        ("ARENA_PUBLIC_URL", "https://arena.example.org/cards"),
        ("ARENA_PUBLIC_URL", "https://arena.example.org?a"),
        ("ARENA_PUBLIC_URL", "https://ada:hunter2@arena.example.org"),
    ],
)
def test_a_bad_url_is_refused_by_name_without_its_password(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=f"{name} must") as refusal:
        _ = config.database(tmp_path), config.redis_url(), config.mail()
    assert "hunter2" not in str(refusal.value)


def test_urls_are_understood(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://ada:a%2Fb%23@db:6543/cards?sslmode=require")
    found = config.database(tmp_path)
    assert (found["PASSWORD"], found["PORT"], found["NAME"]) == ("a/b#", 6543, "cards")
    assert found["OPTIONS"]["sslmode"] == "require"
    monkeypatch.setenv("ARENA_PUBLIC_URL", "https://Arena.example.org/")
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://ada%40example.org:pw@mail:587")
    assert config.public_url() == "https://arena.example.org"
    assert config.mail()["EMAIL_HOST_USER"] == "ada@example.org"
    assert config.mail()["DEFAULT_FROM_EMAIL"] == "arena@arena.example.org"


@pytest.mark.parametrize(
    ("given", "as_browsers_send_it"),
    [
        ("https://Bücher.example", "https://xn--bcher-kva.example"),
        ("https://faß.example:443/", "https://xn--fa-hia.example"),
        ("HTTP://[2001:DB8:0:0::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_site_answers_to_its_address_as_browsers_spell_it(
    monkeypatch, settings, rf, given, as_browsers_send_it
):
    monkeypatch.setenv("ARENA_PUBLIC_URL", given)
    monkeypatch.setenv("EMAIL_URL", "smtp://mail")
    read = runpy.run_path(ROOT / "arena/settings.py")
    assert read["CSRF_TRUSTED_ORIGINS"] == [read["ARENA_PUBLIC_URL"]] == [as_browsers_send_it]
    settings.ALLOWED_HOSTS, host = read["ALLOWED_HOSTS"], as_browsers_send_it.partition("//")[2]
    assert rf.get("/", HTTP_HOST=host).get_host() == host
    assert sanitize_address(read["DEFAULT_FROM_EMAIL"], "utf-8") == read["DEFAULT_FROM_EMAIL"]


def test_the_secret_key_is_made_once_and_kept_private(monkeypatch, tmp_path):
    monkeypatch.delenv("SECRET_KEY", raising=False)
    key = config.secret_key(tmp_path)
    assert len(key) >= 50
    assert config.secret_key(tmp_path) == key
    assert os.listdir(tmp_path) == ["secret-key"]
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600

    (tmp_path / "secret-key").write_text("")
    with pytest.raises(InputError, match="is empty"):
        config.secret_key(tmp_path)
    monkeypatch.setenv("SECRET_KEY", "given")
    assert config.secret_key(tmp_path) == "given"


def test_a_data_folder_that_cannot_be_made_is_explained(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ARENA_DATA_DIR", str(tmp_path / "file" / "data"))
    with pytest.raises(InputError, match="Choose another folder with --data"):
        config.data_dir()
