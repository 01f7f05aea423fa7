"""A message in the simulated server, and its controls."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shown:
    """`look` is its words and controls when they last changed."""

    channel: object
    message: object
    look: str

    @property
    def is_public(self):
        return not self.message.is_ephemeral

    @property
    def controls(self):
        controls = (each for row in self.message.components for each in row["components"])
        return [each for each in controls if not each.get("disabled")]

    def control(self, label):
        return next((each for each in self.controls if label_of(each) == label), None)


def label_of(control):
    return control.get("label") or control["placeholder"]
