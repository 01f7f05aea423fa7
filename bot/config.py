"""The host's settings, from the environment or a .env file in the current folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from bot.errors import HostProblem


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(repr=False)

    def require_token(self) -> str:
        if not self.token:
            raise HostProblem(
                "There is no token. Make a bot at https://discord.com/developers/applications, "
                "then put DISCORD_TOKEN=its-token in a file called .env in this folder. To look "
                "around without one, run `tabkeeper demo`."
            )
        if not (self.token.isascii() and self.token.isprintable()):
            raise HostProblem("DISCORD_TOKEN holds characters that no token has. Copy it again.")
        return self.token


def load() -> Config:
    try:
        settings = dotenv_values(".env", encoding="utf-8-sig") | {
            k: v for k, v in os.environ.items() if v
        }
    except (UnicodeError, OSError) as error:
        raise HostProblem(f"Cannot read .env ({error}). Save it as UTF-8 text.") from None
    default = platformdirs.user_data_path("tabkeeper", appauthor=False) / "tabkeeper.db"
    try:
        # Through any link, as SQLite does, so that a restore finds the file's log beside it.
        database = Path(settings.get("TABKEEPER_DATABASE") or default).expanduser().resolve()
    except (RuntimeError, ValueError, OSError) as error:
        raise HostProblem(f"TABKEEPER_DATABASE is not a usable path ({error}).") from None
    return Config(database, (settings.get("DISCORD_TOKEN") or "").strip())
