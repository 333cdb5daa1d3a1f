// The known faults of MLIR: the reproducers of corpus/faults/, which are built into the program.
// They only label what a database already holds. Nothing that searches, checks or reduces reads
// them.
#pragma once

#include "results/database.h"

// An object for each file, in the order of their names: `name`, `mlir_version`, `cause`,
// `argument`, `upstream` and `cases`. A case has the `id`, `pattern`, `kind`, `root_op`, `form`
// and `depends_on` of the variant that it gives, and its `needs`, `options` and `program`.
json_t *known_faults(GError **error);

// The text of a file that would list this variant, from query_finding, as a known fault.
GString *known_write_case(const json_t *variant, const char *options, const char *program);

// For each finding of the database that has the pattern, kind and root op of a known fault, under
// its identifier:
//   `known`           "same" if all that it holds is listed, and otherwise "similar"
//   `known_faults`    the faults that it is, or is similar to, without their cases
//   `known_variants`  for each variant, best first, the name of its fault or null
// `id` is null, or the only finding to look at.
json_t *known_labels(Database *database, const char *id, GError **error);

// Whether a row of query_findings, or one of those labels, is wholly a known fault.
bool known_is_same(const json_t *finding);
