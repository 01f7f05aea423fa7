"""Everything that Discord sees: messages, controls, and getting them delivered."""
