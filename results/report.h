// The database as one web page that needs nothing else. Its parts are in results/report/.
#pragma once

#include "results/database.h"

// `since` is as in FindingFilter.
GString *report_write(Database *database, const char *since, GError **error);
