"""Why the bot cannot get onto Discord, in words for its host."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import HostProblem
from bot.text import clip, tidy

BAD_TOKEN = (
    "Discord rejected the bot's token. In Discord's developer portal, open Bot, press Reset "
    "Token, and put the new one in .env as DISCORD_TOKEN."
)
CLOSE_CODES = {
    4004: BAD_TOKEN,
    4011: "Discord closed the connection with code 4011: the bot has outgrown its shards. Start "
    "it again, and it takes more.",
}
CERTIFICATE_CURE = (
    "On macOS, run Install Certificates.command in Python's folder under Applications. Elsewhere, "
    "install the system's ca-certificates and check its clock. Behind a proxy that inspects "
    "traffic, set the environment variable SSL_CERT_FILE to the proxy's certificate."
)


@contextmanager
def connection_problems() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostProblem(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise HostProblem(CLOSE_CODES.get(error.code, closed)) from None
    except discord.HTTPException as error:
        cause = clip(tidy(str(error)), 200)  # It may be a whole web page.
        raise HostProblem(f"Discord refused to start the bot ({cause}). Try again later.") from None
    except discord.GatewayNotFound:
        raise HostProblem("Could not reach Discord's gateway. Check the network.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", str(error.certificate_error))
        raise HostProblem(
            f"Python does not trust Discord's certificate ({cause}). {CERTIFICATE_CURE}"
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise HostProblem(f"Could not reach Discord ({error}). Check the network.") from None
