"""Game night: sessions, schedules, and the rolls that a GM calls for."""
