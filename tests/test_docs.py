import re

import pytest

from bot import limits
from bot.services.characters import character_files
from tests.reference import PAGE, reference
from tests.table import commands_of

DOCS = PAGE.parent
PAGES = [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]


def read(page):
    return page.read_text(encoding="utf-8")


async def test_the_command_reference_is_true_to_the_tree(table):
    assert read(PAGE) == reference(table.bot), "run `make reference`"


async def test_every_command_that_the_docs_name_exists(table):
    names = [command.qualified_name for command in commands_of(table.bot)]
    for page in PAGES:
        for named in re.findall(r"`/((?:gm|character|item) [a-z ]+?)(?: \w+:[^`]*)?`", read(page)):
            assert any(name.startswith(named) or named.startswith(name) for name in names), named


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_limit_is_stated():
    for name, value in vars(limits).items():
        if name.isupper() and name != "MIB":
            stated = f"{value // limits.MIB} MiB" if name.endswith("BYTES") else f"{value:,}"
            assert stated in read(DOCS / "limits.md"), name


def test_the_example_character_file_is_read():
    (example,) = re.findall(r"```json\n(.*?)```", read(DOCS / "export-formats.md"), re.DOTALL)
    assert character_files.parse(example.encode()).detail.purse.debt.item == "Smartphone"
