"""Things that characters own: giving, dropping, reading, loot, piles and the stash."""
