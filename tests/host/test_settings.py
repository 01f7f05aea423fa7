import os

import pytest

from bot import config
from bot.errors import HostProblem


@pytest.fixture
def dotenv(tabkeeper, tmp_path, monkeypatch):
    monkeypatch.delenv("TABKEEPER_DATABASE")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path / ".env"


def test_a_missing_token_gets_a_short_message(tabkeeper, tmp_path):
    said = tabkeeper.refuses("run")
    assert "DISCORD_TOKEN" in said
    assert len(said) < 300
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\n",
        '# Mine\nexport DISCORD_TOKEN = " a.b-c " # From the portal\n',
    ],
)
def test_the_token_is_read_however_the_file_was_saved(dotenv, text):
    dotenv.write_bytes(text.encode())
    settings = config.load()
    assert settings.require_token() == "a.b-c"
    assert "a.b-c" not in repr(settings)
    assert "DISCORD_TOKEN" not in os.environ


def test_the_environment_wins_unless_it_is_empty(dotenv, monkeypatch):
    dotenv.write_text("DISCORD_TOKEN=file\nTABKEEPER_DATABASE=~/mine.db")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    monkeypatch.setenv("TABKEEPER_DATABASE", "")
    assert config.load() == config.Config(dotenv.with_name("mine.db"), "environment")


def test_the_example_file_leaves_the_defaults(dotenv, request):
    dotenv.write_bytes((request.config.rootpath / ".env.example").read_bytes())
    settings = config.load()
    assert settings.token == ""
    assert settings.database.is_relative_to(dotenv.parent)
    assert settings.database.parts[-2:] == ("tabkeeper", "tabkeeper.db")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("DISCORD_TOKEN=secret".encode("utf-16"), "Save it as UTF-8"),
        ("DISCORD_TOKEN=“secret”".encode(), "Copy it again"),
        (b'DISCORD_TOKEN="secret\nmore"', "Copy it again"),
        (b"DISCORD_TOKEN", "There is no token"),
        (b"TABKEEPER_DATABASE=~nobody-at-all/a.db", "not a usable path"),
        (b"TABKEEPER_DATABASE=a\0b", "not a usable path"),
    ],
)
def test_a_bad_setting_is_named_without_showing_the_token(dotenv, data, words):
    dotenv.write_bytes(data)
    with pytest.raises(HostProblem, match=words) as raised:
        config.load().require_token()
    assert "secret" not in str(raised.value)
