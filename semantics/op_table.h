// The table of ops that have a meaning. Each family of ops in ops/ contributes its rows.
#pragma once

#include <glib.h>

typedef struct OpTable OpTable;
typedef struct OpRow OpRow;

OpTable *op_table_new(void);
void op_table_free(OpTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpTable, op_table_free)

const OpRow *op_table_find(const OpTable *table, const char *name); // null if it has no meaning

// The names, in alphabetical order.
unsigned op_table_count(const OpTable *table);
const char *op_table_name(const OpTable *table, unsigned index);
