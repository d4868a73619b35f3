"""Whether two entities are one: pure judgments over profiles, with no database."""
