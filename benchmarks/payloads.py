"""What Discord sends, in the shape and size that it sends it."""

import itertools
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

BOT_ID = 1_000_000_000_000_000_001
DATE = "2026-01-01T00:00:00+00:00"
EPHEMERAL = 1 << 6
MANAGE_SERVER = 1 << 5
EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31 | 1 << 38  # View, send, use commands.

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, dict: 11}
_EPOCH = 1_420_070_400_000
_serial = itertools.count()


@dataclass(frozen=True)
class Member:
    """Somebody in a server's one text channel, whose id is the server's plus one."""

    guild_id: int
    user_id: int
    manages_server: bool = False


def snowflake(moment: float | None = None) -> str:
    milliseconds = int((moment or time.time()) * 1000) - _EPOCH
    return str(milliseconds << 22 | next(_serial) % (1 << 22))


def time_of(snowflake: str) -> float:
    return ((int(snowflake) >> 22) + _EPOCH) / 1000


def channel_id(guild_id: int) -> int:
    return guild_id + 1


def user(user_id: int) -> Json:
    names = {"username": f"user{user_id}", "global_name": None, "discriminator": "0"}
    return {"id": str(user_id), **names, "avatar": None, "bot": user_id == BOT_ID}


def _member(user_id: int) -> Json:
    quiet = {"deaf": False, "mute": False, "pending": False, "nick": None, "flags": 0}
    return {"user": user(user_id), "roles": [], "joined_at": DATE, **quiet}


def _channel(guild_id: int) -> Json:
    ids = {"id": str(channel_id(guild_id)), "guild_id": str(guild_id), "parent_id": None}
    return {**ids, "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def application() -> Json:
    about = {"name": "Tabkeeper", "description": "", "icon": None, "owner": user(BOT_ID + 1)}
    settings = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
    return {"id": str(BOT_ID), **about, **settings}


def guild(guild_id: int) -> Json:
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYONE)}
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id}",
        "owner_id": str(BOT_ID + 1),
        "unavailable": False,
        "member_count": 50,
        "roles": [everyone],
        "channels": [_channel(guild_id)],
        "members": [_member(BOT_ID)],
        "guild_scheduled_events": [],
    }


def scheduled_event(guild_id: int, number: str, name: str, start: float, status: int) -> Json:
    """In a voice channel. Its status is 1 while it is planned, then 2, and 3 once it is over."""
    ids = {"id": number, "guild_id": str(guild_id), "channel_id": str(guild_id + 2)}
    planned = datetime.fromtimestamp(start, UTC).isoformat()
    about = {"name": name, "scheduled_start_time": planned, "status": status}
    return {**ids, **about, "entity_type": 2, "privacy_level": 2}


def message(channel: int | str, moment: float | None = None) -> Json:
    """An empty message from the bot, with a new id."""
    lists = ("embeds", "components", "attachments", "mentions", "mention_roles")
    return {
        "id": snowflake(moment),
        "channel_id": str(channel),
        "author": user(BOT_ID),
        "content": "",
        "timestamp": DATE,
        "edited_timestamp": None,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **dict.fromkeys(("type", "flags"), 0),
        **{name: [] for name in lists},
    }


def _interaction(who: Member, kind: int, data: Json, **more: Any) -> Json:
    """It gets its id and token as it is sent, which is when its three seconds begin."""
    guild_id = str(who.guild_id)
    permissions = EVERYONE | MANAGE_SERVER * who.manages_server
    return {
        "application_id": str(BOT_ID),
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "channel_id": str(channel_id(who.guild_id)),
        "channel": _channel(who.guild_id),
        "member": {**_member(who.user_id), "permissions": str(permissions)},
        "app_permissions": str(EVERYONE),
        "authorizing_integration_owners": {"0": guild_id},
        "attachment_size_limit": 10 * 1024 * 1024,
        "entitlements": [],
        "context": 0,
        "locale": "en-US",
        "guild_locale": "en-US",
        **more,
    }


def _command(command: str, values: Json, focused: str = "") -> Json:
    files = {value["id"]: value for value in values.values() if isinstance(value, dict)}
    options: list[Json] = [
        {
            "name": name,
            "type": _OPTION_TYPES[type(value)],
            "value": value["id"] if isinstance(value, dict) else value,
            **({"focused": True} if name == focused else {}),
        }
        for name, value in values.items()
    ]
    root, *path = command.split()
    for kind, name in enumerate(reversed(path), 1):  # 1 is a subcommand; 2, a group of them.
        options = [{"name": name, "type": kind, "options": options}]
    resolved = {"resolved": {"attachments": files}} if files else {}
    return {"id": str(BOT_ID + 2), "name": root, "type": 1, "options": options, **resolved}


def slash(who: Member, command: str, /, **options: Any) -> Json:
    """Such as `slash(gm, "gm catalog import", file=stand_in.upload(name, data), replace=True)`."""
    return _interaction(who, _COMMAND, _command(command, options))


def autocomplete(who: Member, command: str, option: str, typed: str, /, **filled: Any) -> Json:
    return _interaction(who, _AUTOCOMPLETE, _command(command, {**filled, option: typed}, option))


def controls(source: Json) -> list[Json]:
    return [control for row in source["components"] for control in row["components"]]


def button(who: Member, source: Json, label: str) -> Json:
    """Press the first button on a message whose label starts with these words."""
    found = [c for c in controls(source) if c.get("label", "").startswith(label)]
    if not found:
        raise LookupError(f"No button {label!r} on {source}")
    data = {"custom_id": found[0]["custom_id"], "component_type": 2}
    return _interaction(who, _COMPONENT, data, message=source)


def select(who: Member, source: Json, *values: str) -> Json:
    """Pick these values, from whichever of a message's menus has the first."""
    for menu in controls(source):
        if any(option["value"] == values[0] for option in menu.get("options", ())):
            data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
            return _interaction(who, _COMPONENT, data, message=source)
    raise LookupError(f"No option {values[0]!r} on {source}")


def picker(who: Member, source: Json, kind: str) -> Json:
    """Pick the server's one role or channel: `kind` is "roles" or "channels"."""
    number, picked = {
        "roles": (6, guild(who.guild_id)["roles"][0] | {"id": str(who.guild_id + 4), "name": "GM"}),
        "channels": (8, _channel(who.guild_id)),
    }[kind]
    menu = next(control for control in controls(source) if control["type"] == number)
    data = {"custom_id": menu["custom_id"], "component_type": number, "values": [picked["id"]]}
    data["resolved"] = {kind: {picked["id"]: picked}}
    return _interaction(who, _COMPONENT, data, message=source)


def for_player(command: Json, player: Member) -> Json:
    """A subcommand, with its `player` option naming this member."""
    data, user_id = command["data"], str(player.user_id)
    data["options"][0]["options"].append({"name": "player", "type": 6, "value": user_id})
    member = _member(player.user_id)
    data["resolved"] = {"users": {user_id: member.pop("user")}, "members": {user_id: member}}
    return command


def modal(who: Member, form: Json, *texts: str, source: Json | None = None) -> Json:
    """Fill in a form's text boxes, in order. `source` is the message whose button opened it."""
    boxes = [
        {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": text}}
        for box, text in zip((row["component"] for row in form["components"]), texts, strict=True)
    ]
    data = {"custom_id": form["custom_id"], "components": boxes}
    return _interaction(who, _FORM, data, **({"message": source} if source else {}))
