"""All SQL. Services read through `Records` and write through `Store.commit`."""
