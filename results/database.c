// While a writer has it open the file is in write-ahead mode, so that readers never wait. The last
// writer to leave turns that off again: at rest it is one file, which can be copied or read from a
// read-only disk. Every commit is synced.
#include "results/database.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "results/json.h"

enum {
  APPLICATION_ID = 0x4d415359, // "MASY"
  BUSY_MILLISECONDS = 60000,
};

static const char first_schema[] = {
#embed "schema.sql" suffix(, 0)
};

// Script N takes a database from version N to N + 1. Scripts are only ever added.
static const char *const migrations[] = {first_schema};
enum { SCHEMA_VERSION = G_N_ELEMENTS(migrations) };

struct Database {
  sqlite3 *connection;
  char *path;
  GHashTable *statements; // prepared, by their text
  unsigned depth;         // of transactions
  bool writes_ahead;
};

static bool fail(Database *database, GError **error) {
  int code = sqlite3_errcode(database->connection);
  int cause = sqlite3_system_errno(database->connection);
  bool from_system = (code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && cause;
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot use the database '%s': %s",
              database->path,
              from_system ? g_strerror(cause) : sqlite3_errmsg(database->connection));
  return false;
}

static bool execute(Database *database, const char *script, GError **error) {
  return sqlite3_exec(database->connection, script, NULL, NULL, NULL) == SQLITE_OK ||
         fail(database, error);
}

static void bind_value(sqlite3_stmt *statement, int index, const json_t *value) {
  if (json_is_string(value))
    sqlite3_bind_text64(statement, index, json_string_value(value), json_string_length(value),
                        SQLITE_STATIC, SQLITE_UTF8);
  else if (json_is_integer(value))
    sqlite3_bind_int64(statement, index, json_integer_value(value));
  else if (json_is_real(value))
    sqlite3_bind_double(statement, index, json_real_value(value));
  else if (json_is_boolean(value))
    sqlite3_bind_int(statement, index, json_is_true(value));
  else if (!json_is_null(value))
    sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT), -1, free);
}

static json_t *read_column(sqlite3_stmt *statement, int column, const char *conversion) {
  int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL)
    return json_null();
  if (strcmp(conversion, ":bool") == 0)
    return json_boolean(sqlite3_column_int(statement, column));
  if (type == SQLITE_INTEGER)
    return json_integer(sqlite3_column_int64(statement, column));
  if (type == SQLITE_FLOAT)
    return json_real(sqlite3_column_double(statement, column));
  const char *text = (const char *)sqlite3_column_text(statement, column);
  json_t *value = *conversion ? json_loads(text, JSON_DECODE_ANY, NULL) : json_string(text);
  return value ? value : text_to_json(text);
}

static json_t *read_row(sqlite3_stmt *statement) {
  json_t *row = json_object();
  for (int column = 0; column < sqlite3_column_count(statement); column++) {
    const char *name = sqlite3_column_name(statement, column);
    size_t length = strcspn(name, ":");
    json_object_setn_new_nocheck(row, name, length, read_column(statement, column, name + length));
  }
  return row;
}

static sqlite3_stmt *prepare(Database *database, const char *sql) {
  sqlite3_stmt *statement = g_hash_table_lookup(database->statements, sql);
  if (!statement && sqlite3_prepare_v2(database->connection, sql, -1, &statement, 0) == SQLITE_OK)
    g_hash_table_insert(database->statements, g_strdup(sql), statement);
  return statement;
}

bool database_visit(Database *database, const char *sql, json_t *parameters, RowVisitor visit,
                    void *data, GError **error) {
  json_auto_t *values = parameters;
  sqlite3_stmt *statement = prepare(database, sql);
  if (!statement)
    return fail(database, error);
  for (size_t index = 0; index < json_array_size(values); index++)
    bind_value(statement, (int)index + 1, json_array_get(values, index));
  int code;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    json_auto_t *row = read_row(statement);
    visit(row, data);
  }
  bool succeeded = code == SQLITE_DONE || fail(database, error);
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
  return succeeded;
}

void database_collect_row(json_t *row, void *rows) { json_array_append(rows, row); }

json_t *database_query(Database *database, const char *sql, json_t *parameters, GError **error) {
  json_auto_t *rows = json_array();
  bool succeeded = database_visit(database, sql, parameters, database_collect_row, rows, error);
  return succeeded ? json_incref(rows) : NULL;
}

bool database_run(Database *database, const char *sql, json_t *parameters, GError **error) {
  json_auto_t *rows = database_query(database, sql, parameters, error);
  return rows != NULL;
}

bool database_begin(Database *database, GError **error) {
  if (!execute(database, database->depth ? "SAVEPOINT inner_work" : "BEGIN IMMEDIATE", error))
    return false;
  database->depth++;
  return true;
}

bool database_end(Database *database, bool succeeded, GError **error) {
  bool nested = --database->depth > 0;
  if (succeeded && execute(database, nested ? "RELEASE inner_work" : "COMMIT", error))
    return true;
  execute(database, nested ? "ROLLBACK TO inner_work; RELEASE inner_work" : "ROLLBACK", NULL);
  return false;
}

// Looks at the header alone, since even a query may make SQLite recover or checkpoint a file.
static bool check_owner(Database *database, DatabaseMode mode, GError **error) {
  sqlite3_file *file = NULL;
  sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
  sqlite3_int64 size = -1;
  file->pMethods->xFileSize(file, &size);
  if (size == 0 && mode == DATABASE_CREATE)
    return true;
  guint32 header[18] = {0};
  file->pMethods->xRead(file, header, sizeof header, 0);
  if (memcmp(header, "SQLite format 3", 16) == 0 && GUINT32_FROM_BE(header[17]) == APPLICATION_ID)
    return true;
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "'%s' is %s a database of mlir-assay",
              database->path, size ? "not" : "empty, and not");
  return false;
}

// Negative on failure, which includes a version that is later than ours.
static json_int_t read_version(Database *database, GError **error) {
  json_auto_t *rows = database_query(database, "PRAGMA user_version", NULL, error);
  if (!rows)
    return -1;
  json_int_t version = field_integer(json_array_get(rows, 0), "user_version");
  if (version >= 0 && version <= SCHEMA_VERSION)
    return version;
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
              "'%s' has schema version %lld, from a newer mlir-assay; this one reads up to %d",
              database->path, version, SCHEMA_VERSION);
  return -1;
}

// Setting the version even if it is current shows at once whether the file can be written.
static bool migrate(Database *database, GError **error) {
  if (!database_begin(database, error))
    return false;
  json_int_t version = read_version(database, error); // another process may have been first
  bool succeeded = version >= 0;
  for (; succeeded && version < SCHEMA_VERSION; version++)
    succeeded = execute(database, migrations[version], error);
  g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                           APPLICATION_ID, SCHEMA_VERSION);
  return database_end(database, succeeded && execute(database, stamp, error), error);
}

// SQLite does not always wait for the lock that a change of journal mode needs.
static bool write_ahead(Database *database, GError **error) {
  gint64 deadline = g_get_monotonic_time() + BUSY_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  while (!execute(database, "PRAGMA journal_mode = WAL", NULL)) {
    if (sqlite3_errcode(database->connection) != SQLITE_BUSY || g_get_monotonic_time() > deadline)
      return fail(database, error);
    g_usleep(g_random_int_range(1000, 10000));
  }
  database->writes_ahead = true;
  return true;
}

static bool open_connection(Database *database, DatabaseMode mode, GError **error) {
  if (mode != DATABASE_CREATE && !g_file_test(database->path, G_FILE_TEST_EXISTS)) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "there is no database '%s'; `mlir-assay fuzz` makes one, and --db names another",
                database->path);
    return false;
  }
  // An absolute path is never taken for `:memory:` or a URI.
  g_autofree char *directory = g_get_current_dir();
  g_autofree char *path = g_path_is_absolute(database->path)
                              ? g_strdup(database->path)
                              : g_strconcat(directory, "/", database->path, NULL);
  // Readers ask for writing too, which lets them roll back what a killed writer left half done.
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
              (mode == DATABASE_CREATE ? SQLITE_OPEN_CREATE : 0);
  if (sqlite3_open_v2(path, &database->connection, flags, NULL) != SQLITE_OK)
    return fail(database, error);
  sqlite3_busy_timeout(database->connection, BUSY_MILLISECONDS);
  return true;
}

static void finalize(void *statement) { sqlite3_finalize(statement); }

Database *database_open(const char *path, DatabaseMode mode, GError **error) {
  g_autoptr(Database) database = g_new0(Database, 1);
  database->path = g_strdup(path);
  database->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize);
  if (!open_connection(database, mode, error) || !check_owner(database, mode, error))
    return NULL;
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  json_int_t version = read_version(database, error);
  if (version < 0)
    return NULL;
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
  bool writes = mode != DATABASE_READ;
  if (!execute(database, "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL", error) ||
      ((writes || version < SCHEMA_VERSION) && !migrate(database, error)) ||
      (writes && !write_ahead(database, error)))
    return NULL;
  return g_steal_pointer(&database);
}

void database_close(Database *database) {
  if (!database)
    return;
  g_hash_table_unref(database->statements);
  if (database->writes_ahead) {
    sqlite3_busy_timeout(database->connection, 0); // it fails, harmlessly, if others are connected
    execute(database, "PRAGMA journal_mode = DELETE", NULL);
  }
  sqlite3_close(database->connection);
  g_free(database->path);
  g_free(database);
}

const char *database_path(const Database *database) { return database->path; }

char *database_now(void) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  return g_date_time_format(now, "%Y-%m-%dT%H:%M:%S.%fZ");
}

char *database_new_id(void) {
  // GLib's shared generator would repeat itself in forked workers; a new one is seeded afresh.
  g_autoptr(GRand) random = g_rand_new();
  return g_strdup_printf("%08x%08x", g_rand_int(random), g_rand_int(random));
}
