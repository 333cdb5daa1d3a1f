// Findings and campaigns as files to hand to someone else.
#pragma once

#include "results/database.h"
#include "verify/rewrite.h"

typedef struct {
  Session *session;
  Catalogue *catalogue;
  const json_t *finding; // from query_finding
  bool needs_assay;      // set if stock mlir-opt cannot show the fault, so that the file needs us
} Export;

typedef GString *(*ExportFormat)(Export *export, GError **error);

GString *export_reproducer(Export *export, GError **error); // shows the fault with mlir-opt
GString *export_runnable(Export *export, GError **error);   // prints both results on mlir-runner
GString *export_test(Export *export, GError **error);       // for lit; fails until it is fixed
GString *export_markdown(Export *export, GError **error);   // a bug report
GString *export_known(Export *export, GError **error);      // a file for corpus/faults/

// The known faults that a database holds, as a page of Markdown.
GString *export_faults(Database *database, GError **error);

// A batch as JUnit XML: a test for each pattern. `campaign` is as for query_batch.
GString *export_junit(Database *database, const char *campaign, GError **error);
