// The results database: one SQLite file that outlives releases. docs/database.md has its schema.
//
// Any number of processes may read and write it at once, each through a connection of its own. A
// forked child must neither use nor close its parent's connection.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define DATABASE_DEFAULT_PATH "assay.db"

typedef enum {
  DATABASE_READ,   // it must exist
  DATABASE_UPDATE, // it must exist and be writable
  DATABASE_CREATE, // it must be writable, and is made if it is missing
} DatabaseMode;

typedef struct Database Database;

// A file that is not ours, or that a later release wrote, is refused and left untouched.
Database *database_open(const char *path, DatabaseMode mode, GError **error);
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

const char *database_path(const Database *database);

// Makes the writes up to the matching database_end one transaction: all are kept, or none. Pairs
// nest. database_end keeps the writes only if `succeeded`, and returns whether it kept them.
bool database_begin(Database *database, GError **error);
bool database_end(Database *database, bool succeeded, GError **error);

// Runs one statement. `parameters` is an array of the values of ?1, ?2..., or null, and is
// released; an array or object among them is bound as JSON text.
bool database_run(Database *database, const char *sql, json_t *parameters, GError **error);

// Likewise, and returns an array with an object for each row. A column named `NAME:json` is parsed
// and one named `NAME:bool` is made a boolean, both under the key NAME.
json_t *database_query(Database *database, const char *sql, json_t *parameters, GError **error);

// The same a row at a time, for long lists. The row lasts only during the call.
typedef void (*RowVisitor)(json_t *row, void *data);
bool database_visit(Database *database, const char *sql, json_t *parameters, RowVisitor visit,
                    void *data, GError **error);

// A RowVisitor that appends to a JSON array.
void database_collect_row(json_t *row, void *rows);

// The present time as the database holds it, which sorts as text. The caller frees it.
char *database_now(void);

// A new identifier that no other database has. The caller frees it.
char *database_new_id(void);
