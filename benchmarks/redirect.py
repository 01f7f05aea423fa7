"""For the bot's process. It imports only discord.py, so it adds nothing to a measurement."""

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def redirect(port: int) -> None:
    """Send all of discord.py's traffic to the stand-in on this loopback port."""
    Route.BASE = f"http://127.0.0.1:{port}/api"  # Webhooks and interactions use this class too.
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
