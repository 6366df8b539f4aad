"""On PostgreSQL, check an event's profile and item once for each statement, not once for each row.

Its foreign keys run a query and take a row lock for each end of each event, which costs more than storing the event.
These triggers promise the same. In place of the row locks, both sides take the lock of `records.writing()`.
"""

from typing import Any

from django.db import migrations

LOCK = "PERFORM FROM recommender_state FOR NO KEY UPDATE"


def _check(end: str) -> str:
    return f"""
        named := ARRAY(SELECT DISTINCT {end}_id FROM written);
        IF (SELECT count(*) FROM recommender_{end} WHERE id = ANY(named)) < cardinality(named) THEN
            RAISE foreign_key_violation USING MESSAGE = 'An event names a missing {end}.';
        END IF;"""


def set_up(apps: Any, editor: Any) -> None:
    if editor.connection.vendor != "postgresql":
        return
    with editor.connection.cursor() as cursor:
        constraints = editor.connection.introspection.get_constraints(cursor, "recommender_event")
    for name in (name for name, constraint in constraints.items() if constraint["foreign_key"]):
        editor.execute(f"ALTER TABLE recommender_event DROP CONSTRAINT {name}")
    # A plan is kept for the connection's life, so one that is made while a table is small must still use its index.
    editor.execute(
        f"""CREATE FUNCTION check_event_ends() RETURNS trigger LANGUAGE plpgsql
        SET enable_seqscan = off SET jit = off AS $$
        DECLARE named bigint[];
        BEGIN {LOCK}; {_check("profile")} {_check("item")} RETURN NULL; END $$"""
    )
    for act in ("insert", "update"):
        editor.execute(
            f"""CREATE TRIGGER check_ends_on_{act} AFTER {act} ON recommender_event
            REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION check_event_ends()"""
        )
    for end in ("profile", "item"):
        editor.execute(
            f"""CREATE FUNCTION delete_events_of_{end}() RETURNS trigger LANGUAGE plpgsql
            SET enable_seqscan = off AS $$
            BEGIN {LOCK}; DELETE FROM recommender_event WHERE {end}_id = OLD.id; RETURN NULL; END $$"""
        )
        editor.execute(
            f"""CREATE TRIGGER delete_events AFTER DELETE ON recommender_{end}
            FOR EACH ROW EXECUTE FUNCTION delete_events_of_{end}()"""
        )


class Migration(migrations.Migration):
    dependencies = [("recommender", "0004_intake")]
    operations = [migrations.RunPython(set_up)]
