"""Makes the database itself refuse to change the ledger."""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'The ledger is append-only'); END"
_TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger_entry {_REFUSE}",
        f"CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger_entry {_REFUSE}",
        # INSERT OR REPLACE deletes the row in its way without firing the delete trigger.
        f"""CREATE TRIGGER ledger_no_replace BEFORE INSERT ON ledger_entry
            WHEN EXISTS (SELECT 1 FROM ledger_entry WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM ledger_entry WHERE chain_id = NEW.chain_id AND position = NEW.position)
              OR EXISTS (SELECT 1 FROM ledger_entry WHERE undoes_id = NEW.undoes_id)
            {_REFUSE}""",
    ],
    "postgresql": [
        """CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN
               RAISE EXCEPTION 'The ledger is append-only' USING ERRCODE = 'integrity_constraint_violation';
           END $$""",
        """CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entry
           FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse()""",
        "ALTER TABLE ledger_entry ENABLE ALWAYS TRIGGER ledger_append_only",
    ],
}


def install(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """SQLite drops triggers when a migration rebuilds the table, so such a migration must install them again."""
    for statement in _TRIGGERS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)
