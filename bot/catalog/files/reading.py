"""What goes into an import and what comes out. The strings are raw text, not Markdown."""

from msgspec import Struct

from bot.catalog.item import Item, Kit
from bot.rules.scale import Currency
from bot.text import clip


class Hints(Struct, frozen=True):
    """The campaign's currency and scale, and what the GM has said in the preview."""

    currency: Currency = "dollars"
    values: str | None = None  # What bare numbers are: "prices", or a key of SCALES.
    name_column: str | None = None  # Out of `Reading.columns`.
    cost_column: str | None = None
    sheets: tuple[str, ...] | None = None  # Out of `Reading.sheets`.
    scale: str = "levels"  # A key of SCALES.
    answers: dict[str, str] = {}  # A choice's value, by its question's key.


class Choice(Struct, frozen=True):
    value: str
    label: str
    sample: str = ""


class Question(Struct, frozen=True):
    key: str
    text: str
    choices: tuple[Choice, ...]
    required: bool  # If not, it is an offer, which the GM may ignore.
    answer: str | None


class Listed(Struct, frozen=True):
    item: Item
    given: frozenset[str]  # The optional fields that the file sets; an update keeps the others.
    row: int
    price: str  # The cost cell as written.
    detail_labels: frozenset[str] = frozenset()  # Likewise, the details that the file sets.


class Skipped(Struct, frozen=True):
    sheet: str
    row: int  # As the GM's editor numbers it.
    name: str
    cause: str

    def __str__(self) -> str:
        sheet = f"{self.sheet}, " if self.sheet else ""
        return f"{sheet}row {self.row}: {clip(self.name, 40)}: {self.cause}"


class TableRead(Struct, frozen=True):
    sheet: str
    columns: dict[str, str]  # The label of the column that each field came from.
    values: str  # How costs were read: "levels", "prices in gold".
    items: int
    details: dict[str, bool] = {}  # Whether each is the GM's, by label.


class Reading(Struct, frozen=True):
    items: list[Listed]  # No two have the same folded name.
    skipped: list[Skipped]
    tables: list[TableRead]
    ignored: list[str]  # Sheets and tables that were passed over, and why.
    warnings: list[str]  # What the GM should look at.
    columns: list[str]
    sheets: list[str]
    left_out: list[str] = []  # The labels of columns that nothing was kept from.
    questions: list[Question] = []
    kits: list[Kit] = []

    @property
    def unanswered(self) -> list[Question]:
        """While there is any, nothing may be imported."""
        return [each for each in self.questions if each.required and each.answer is None]


class Doubts:
    """Gathers the questions and warnings of one reading, each of them once."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.questions: dict[str, Question] = {}
        self.warnings: dict[str, str] = {}

    def ask(self, key: str, text: str, *choices: Choice, required: bool = True) -> str | None:
        """The GM's answer, if they have given one."""
        given = self.hints.answers.get(key)
        answer = given if any(choice.value == given for choice in choices) else None
        self.questions.setdefault(key, Question(key, text, choices, required, answer))
        return answer

    def offer(self, key: str, text: str, label: str) -> bool:
        return self.ask(key, text, Choice("yes", label), required=False) is not None

    def warn(self, text: str, kind: str = "") -> None:
        self.warnings.setdefault(kind or text, text)


class Unreadable(Exception):
    """A row that cannot be imported. The message is the cause, as raw text."""
