#include "store/schema.h"

/* Times are milliseconds since 1970, in UTC. */
const char *const schema_steps[SCHEMA_VERSION] = {
    /* What one POST asked for: a job, which has one item, or a batch. `id` is NULL while it arrives
     * and once it is removed; no one sees it then. */
    "CREATE TABLE orders("
    "  number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, kind TEXT NOT NULL,"
    "  user TEXT NOT NULL, label TEXT, created INTEGER NOT NULL, ended INTEGER,"
    "  state TEXT NOT NULL, total INTEGER NOT NULL DEFAULT 0,"
    "  finished INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0,"
    "  noisy INTEGER NOT NULL DEFAULT 0, cancelled INTEGER NOT NULL DEFAULT 0,"
    "  retrying INTEGER NOT NULL DEFAULT 0, ready INTEGER NOT NULL DEFAULT 0,"
    "  idempotency_key TEXT, digest BLOB, defaults TEXT);"
    "CREATE INDEX orders_by_user ON orders(user);"
    "CREATE INDEX orders_by_end ON orders(ended);"
    "CREATE INDEX orders_by_label ON orders(label) WHERE label IS NOT NULL;"
    "CREATE INDEX batches ON orders(number) WHERE kind = 'batch';"
    "CREATE UNIQUE INDEX orders_by_key ON orders(user, idempotency_key)"
    "  WHERE idempotency_key IS NOT NULL;"

    /* `number` is the order's times 2^20, plus the item's index. `turn` is NULL once the item has
     * ended. `request` is JSON without the defaults, or NULL where what was sent was not JSON. */
    "CREATE TABLE items("
    "  number INTEGER PRIMARY KEY, core INTEGER NOT NULL, turn INTEGER,"
    "  crashes INTEGER NOT NULL DEFAULT 0, request TEXT);"
    "CREATE INDEX items_by_turn ON items(number >> 20, core, turn) WHERE turn IS NOT NULL;"

    /* An item's best attempt, and what decides about another. `body` is JSON: its result, or its
     * error if it failed. It is empty for an item that was cancelled alone, and untried. */
    "CREATE TABLE outcomes("
    "  item INTEGER PRIMARY KEY, ended INTEGER NOT NULL, attempts INTEGER NOT NULL,"
    "  patience_ms INTEGER NOT NULL, spent_ms INTEGER NOT NULL, inherent_doubts INTEGER NOT NULL,"
    "  merit REAL NOT NULL, failed INTEGER NOT NULL, body TEXT NOT NULL);"

    /* `digest` is the SHA-256 of the secret, which is not kept. See tokens.h for the rest. */
    "CREATE TABLE tokens("
    "  id TEXT PRIMARY KEY, digest BLOB NOT NULL UNIQUE, user TEXT NOT NULL, name TEXT NOT NULL,"
    "  parent TEXT NOT NULL, issuer TEXT NOT NULL, created INTEGER NOT NULL, expires INTEGER);",

    /* Who has uploaded which file, and when they last sent or named it. */
    "CREATE TABLE files("
    "  hash TEXT NOT NULL, user TEXT NOT NULL, size INTEGER NOT NULL, used INTEGER NOT NULL,"
    "  PRIMARY KEY(hash, user));"
    "CREATE INDEX files_by_use ON files(used);",

    /* `bytes` is about what an order and its items' rows take. `usage` sums it over each user's
     * orders that have ended and are not removed, so that an item's end need not write there. */
    "ALTER TABLE orders ADD COLUMN bytes INTEGER NOT NULL DEFAULT 256;"
    "CREATE TABLE usage(user TEXT PRIMARY KEY, bytes INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX orders_by_age ON orders(user, ended) WHERE ended IS NOT NULL AND id IS NOT NULL;"
    "CREATE INDEX files_by_age ON files(user, used);"
    "DROP INDEX files_by_use;"
    "UPDATE orders SET bytes = bytes + (SELECT total(48 + ifnull(length(CAST(request AS BLOB)), 0)"
    "  + ifnull(length(CAST(body AS BLOB)), 0)) FROM items LEFT JOIN outcomes ON item = number"
    "  WHERE number >= orders.number << 20 AND number < (orders.number + 1) << "
    "20);" SCHEMA_FILL_USAGE
    /* Triggers keep both up to date from here on. */
    "CREATE TRIGGER count_item AFTER INSERT ON items BEGIN"
    "  UPDATE orders SET bytes = bytes + 48 + ifnull(length(CAST(new.request AS BLOB)), 0)"
    "  WHERE number = new.number >> 20; END;"
    /* A row that an INSERT replaces fires no trigger of its own. */
    "CREATE TRIGGER count_outcome BEFORE INSERT ON outcomes BEGIN"
    "  UPDATE orders SET bytes = bytes + length(CAST(new.body AS BLOB))"
    "  - ifnull((SELECT length(CAST(body AS BLOB)) FROM outcomes WHERE item = new.item), 0)"
    "  WHERE number = new.item >> 20; END;"
    "CREATE TRIGGER count_order AFTER UPDATE OF id, ended, bytes ON orders"
    "  WHEN new.ended IS NOT NULL BEGIN"
    "  INSERT INTO usage VALUES(new.user, iif(new.id IS NULL, 0, new.bytes)"
    "  - iif(old.id IS NULL OR old.ended IS NULL, 0, old.bytes))"
    "  ON CONFLICT(user) DO UPDATE SET bytes = bytes + excluded.bytes; END;",
};
