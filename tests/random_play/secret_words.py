"""Words that were first said in the private channel, and who has a right to know each of them."""

import re

from bot.model.holdings import STASH

SECRET = re.compile(r"[A-Z][a-z]+[0-9]+hush")


def words_in(text):
    return set(SECRET.findall(text))


def _on_the_sheet(record):
    """A GM's reason for a debt is not the player's to know, even though the debt is."""
    return {word for word in words_in(str(record)) if not word.startswith("Reason")}


class SecretWords:
    def __init__(self, den, outsiders):
        self.den = den
        self.known = {member: set() for member in outsiders}
        self._played = set()

    def _tell_all(self, text):
        for words in self.known.values():
            words |= words_in(text)

    def say(self, where, text):
        """A member who repeats a secret in the open has given it away."""
        if where is not self.den:
            self._tell_all(text)

    async def learn_from(self, game):
        """What is known anyway: players' names, their own sheets, the stash and open shops."""
        self._tell_all(str(await game.records.container(STASH)))
        self._tell_all(str([each.name for each in game.everyone if each.owner_id != game.gm.id]))
        for shop in game.campaign.shops:
            if shop.place_id != self.den.id:
                listings = await game.records.every_listing(shop.id)
                self._tell_all(str([shop.name, *(each for each in listings if not each.hidden)]))
        for member, words in self.known.items():
            for own in (each for each in game.everyone if each.owner_id == member.id):
                words |= _on_the_sheet(own)
                if (member, own.id) not in self._played:  # One who is handed over has a past.
                    self._played.add((member, own.id))
                    for entry in await game.records.latest(own.id, 10_000):
                        effect = entry.effects[entry.character_ids.index(own.id)]
                        words |= _on_the_sheet(effect)

    def require_kept(self, text, readers):
        if words := words_in(text):
            for member in readers:
                leaked = words - self.known.get(member, words)
                assert not leaked, f"a secret was shown: {leaked} to {member.name}, in {text}"

    def require_kept_in(self, shown):
        if shown.channel is not self.den:
            readers = [member for member in self.known if shown.message.visible_to(member.id)]
            self.require_kept(shown.look, readers)
