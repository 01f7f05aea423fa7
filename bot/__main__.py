"""The `tabkeeper` command."""

import argparse
import asyncio
import io
import logging
import sys
from pathlib import Path

from bot import config
from bot.errors import HostProblem, Refusal
from bot.rules.rulesets import DEFAULT_RULES, RULE_SETS

INTERRUPTED = 130  # As shells report Ctrl-C.


def _discord_id(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**63):
        raise argparse.ArgumentTypeError(f"{text} is not an id")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tabkeeper",
        description="A Discord bot that runs abstract wealth for tabletop campaigns.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN, TABKEEPER_DATABASE.",
    )
    commands = parser.add_subparsers(dest="job", required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the bot on Discord")
    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="the local port to serve on (default: any free one)")
    demo.add_argument("--rules", choices=RULE_SETS, default=DEFAULT_RULES, help="the game to try")
    for name, purpose, file in (
        ("backup", "copy the database, even while the bot runs", "where to save it"),
        ("restore", "bring a backup back; stop the bot first", "the backup (leave out to list)"),
        ("check", "verify the database against its ledger", "a backup to verify instead"),
    ):
        commands.add_parser(name, help=purpose).add_argument(
            "file", type=Path, nargs="?", help=file
        )

    erase = commands.add_parser("erase", help="erase a member everywhere; stop the bot first")
    erase.add_argument("user", type=_discord_id, help="their Discord user id")
    campaign = commands.add_parser("campaign", help="move a campaign that is too big to upload")
    jobs = campaign.add_subparsers(required=True, metavar="COMMAND")
    jobs.add_parser("list", help="show every campaign's id").set_defaults(job="list_campaigns")
    export = jobs.add_parser("export", help="save one campaign as a file")
    export.set_defaults(job="export_campaign")
    delete = jobs.add_parser("delete", help="save one campaign, then delete it; stop the bot first")
    delete.set_defaults(job="delete_campaign")
    for each in (export, delete):
        each.add_argument("campaign", type=_discord_id, help="its id")
    export.add_argument("file", type=Path, help="a new file")
    restore = jobs.add_parser("restore", help="bring a campaign's file back; stop the bot first")
    restore.set_defaults(job="restore_campaign")
    restore.add_argument("file", type=Path, help="an export")
    restore.add_argument(
        "--server", type=_discord_id, help="the server's id (default: where it came from)"
    )
    restore.add_argument(
        "--channel", type=_discord_id, help="the id of a channel or category to bind it to"
    )
    return parser


def main() -> None:
    options = vars(_parser().parse_args())
    job = options.pop("job")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # On Windows, a pipe cannot take every name.
    # Each job imports only what it needs: `check` has no use for discord.py.
    try:
        if job == "demo":
            from bot import demo

            demo.main(**options)
        elif job == "run":
            settings = config.load()
            token = settings.require_token()
            from bot.client.serve import serve

            asyncio.run(serve(settings.database, token))
        else:
            from bot import host
            from bot.store.connection import host_problems

            with host_problems():
                print(getattr(host, job)(config.load().database, **options))
    except (HostProblem, Refusal) as problem:
        sys.exit("\n".join([str(problem), *getattr(problem, "__notes__", ())]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
