// A pattern passes if it fired and has no open finding in the batch, and is skipped if it never
// fired.
#include "results/export/export.h"

#include "results/describe.h"
#include "results/json.h"
#include "results/query.h"

static const char patterns_sql[] =
    "WITH member AS (SELECT id FROM campaign WHERE batch = ?1)"
    " SELECT pattern, sum(firings) AS firings,"
    "  json_group_array(DISTINCT finding) FILTER (WHERE finding IS NOT NULL) AS \"findings:json\""
    " FROM (SELECT pattern, firings, NULL AS finding FROM pattern_count WHERE campaign IN member"
    "  UNION ALL SELECT pattern, verdict IN ('proved', 'bounded', 'tested', 'refuted'), NULL"
    "   FROM proof WHERE campaign IN member"
    "  UNION ALL SELECT pattern, 1, iif(status IN ('ignored', 'duplicate'), NULL, id) FROM findings"
    "   WHERE id IN (SELECT finding FROM sighting WHERE campaign IN member))"
    " GROUP BY pattern ORDER BY pattern";

// XML has no way to write most control characters.
static void append_escaped(GString *xml, const char *text) {
  g_autofree char *plain = g_strdup(text);
  for (char *at = plain; *at; at++)
    if (g_ascii_iscntrl(*at) && *at != '\n' && *at != '\t')
      *at = '?';
  g_autofree char *escaped = g_markup_escape_text(plain, -1);
  g_string_append(xml, escaped);
}

// Readers of JUnit expect one failure for a test, so it holds all of the pattern's findings.
static bool append_failure(GString *xml, Database *database, const json_t *ids, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t index = 0; index < json_array_size(ids); index++) {
    json_auto_t *finding =
        query_finding(database, json_string_value(json_array_get(ids, index)), error);
    if (!finding)
      return false;
    if (index == 0) {
      g_string_append_printf(xml, "<failure type=\"%s\" message=\"", field_text(finding, "kind"));
      append_escaped(xml, field_text(finding, "message"));
      g_string_append(xml, "\">");
    }
    describe_finding(text, finding, false);
    g_string_append_c(text, '\n');
  }
  append_escaped(xml, text->str);
  g_string_append(xml, "</failure>");
  return true;
}

GString *export_junit(Database *database, const char *campaign, GError **error) {
  g_autofree char *batch = query_batch(database, campaign, error);
  json_auto_t *rows =
      batch ? database_query(database, patterns_sql, json_pack("[s]", batch), error) : NULL;
  if (!rows)
    return NULL;
  g_autoptr(GString) cases = g_string_new(NULL);
  size_t failures = 0, skipped = 0;
  for (size_t index = 0; index < json_array_size(rows); index++) {
    const json_t *row = json_array_get(rows, index), *findings = field_value(row, "findings");
    g_string_append(cases, "    <testcase classname=\"mlir-assay\" name=\"");
    append_escaped(cases, field_text(row, "pattern"));
    g_string_append(cases, "\">");
    if (json_array_size(findings)) {
      failures++;
      if (!append_failure(cases, database, findings, error))
        return NULL;
    } else if (!field_integer(row, "firings")) {
      skipped++;
      g_string_append(cases, "<skipped message=\"it never fired\"/>");
    }
    g_string_append(cases, "</testcase>\n");
  }
  GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                              "  <testsuite name=\"mlir-assay ");
  append_escaped(xml, batch);
  g_string_append_printf(xml,
                         "\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n"
                         "%s  </testsuite>\n</testsuites>\n",
                         json_array_size(rows), failures, skipped, cases->str);
  return xml;
}
