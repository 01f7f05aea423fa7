"""Working out which posted messages a change makes untrue."""

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.post import Redraw


def _shown(campaign: Campaign, character: Character) -> object:
    """What buttons and prompts depend on."""
    may_take_kit = character.in_creation or not character.traded
    return (
        (character.name, character.owner_id, character.retired),
        (character.sign_ups, character.last_sign_up),
        (
            character.debt,
            character.kit,
            character.traded,
            character.in_creation,
            character.on_roster,
        ),
        bool(character.unpaid and not character.wealth) or character.pool == 0,
        may_take_kit and campaign.rule_set.kit_levels(character),
        campaign.arcs and campaign.arc_roll_due(character),
    )


def _shown_by_all(campaign: Campaign) -> object:
    sessions = [(session.entry, session.is_open) for session in campaign.sessions]
    shops = [(shop.name, shop.is_open, shop.place_id, shop.catalog) for shop in campaign.shops]
    return campaign.rules, campaign.gm_role_id, campaign.arcs, sessions, shops


class Outdated:
    """A redraw that finds a message unchanged leaves it alone, so this errs towards more."""

    def __init__(self) -> None:
        self.topics: set[int] = set()
        self._subject_ids: set[int] = set()
        self._everything = False

    def character(self, campaign: Campaign, old: Character, new: Character) -> None:
        if _shown(campaign, old) == _shown(campaign, new):
            return
        self._subject_ids.add(new.id)
        self.topics.add(new.id)  # The entry that made them.
        for each in (old, new):
            session = campaign.session_numbered(campaign.session_number(each))
            self.topics.update(p.entry for p in (session, campaign.arc_of(each)) if p)

    def campaign(self, old: Campaign, new: Campaign) -> None:
        if _shown_by_all(old) != _shown_by_all(new):
            self._everything = True
            self.topics.update(arc.entry for arc in old.arcs)
            newest = old.session != new.session
            self.topics.update(s.entry for s in old.sessions if newest or s not in new.sessions)
        if old.redoable is not new.redoable:
            changed = old.redoable.items() ^ new.redoable.items()
            self.topics.update(undos[-1] for _, undos in changed)

    def everything(self) -> None:
        self._everything = True

    def as_redraw(self, first_entry: int, retry_at: int) -> Redraw | None:
        topics = tuple(sorted(topic for topic in self.topics if topic < first_entry))
        if not (topics or self._everything or self._subject_ids):
            return None
        subject_ids = None if self._everything else tuple(self._subject_ids)
        return Redraw(first_entry, topics, subject_ids, retry_at)
