// The page is static markup, a script, and two blocks of data. The first, a summary, is parsed when
// the page opens. The second has a line of JSON for each finding, which is parsed only when that
// finding is opened, so a large database opens as fast as its table can be read.
//
// Users' text reaches the page only as JSON without a `<`, and the script inserts it only as text.
#include "results/report.h"

#include <string.h>

#include "results/describe.h"
#include "results/diff.h"
#include "results/json.h"
#include "results/query.h"

static const char markup[] = {
#embed "report/page.html" suffix(, 0)
};
static const char style[] = {
#embed "report/page.css" suffix(, 0)
};
static const char script[] = {
#embed "report/parts.js" suffix(, )
#embed "report/detail.js" suffix(, )
#embed "report/plot.js" suffix(, )
#embed "report/page.js" suffix(, 0)
};

static int append_escaped(const char *bytes, size_t length, void *page) {
  for (const char *bracket; (bracket = memchr(bytes, '<', length));) {
    g_string_append_len(page, bytes, bracket - bytes);
    g_string_append(page, "\\u003c");
    length -= bracket + 1 - bytes;
    bytes = bracket + 1;
  }
  g_string_append_len(page, bytes, (gssize)length);
  return 0;
}

static void append_json_line(GString *page, const json_t *value) {
  json_dump_callback(value, append_escaped, page, JSON_COMPACT);
  g_string_append_c(page, '\n');
}

static json_t *present_variant(const json_t *variant) {
  const char *before = field_text(variant, "before"), *after = field_text(variant, "after");
  g_autofree char *diff = before && after ? diff_script(before, after) : NULL;
  json_t *shown =
      json_pack("{s:s?, s:s?, s:s?, s:o}", "before",
                before ? before : field_text(variant, "program"), "after", after, "diff", diff,
                "differences", describe_differences(field_value(variant, "witness")));
  static const char *const kept[] = {"form",           "depends_on", "runner",
                                     "runner_message", "message",    "witness"};
  for (size_t index = 0; index < G_N_ELEMENTS(kept); index++)
    json_object_set(shown, kept[index], json_object_get(variant, kept[index]));
  return shown;
}

static bool append_detail(GString *page, Database *database, const char *id, GError **error) {
  json_auto_t *variants = query_variants(database, id, error);
  json_auto_t *events = variants ? query_events(database, id, error) : NULL;
  if (!events)
    return false;
  for (size_t index = 0; index < json_array_size(variants); index++)
    json_array_set_new(variants, index, present_variant(json_array_get(variants, index)));
  json_auto_t *detail = json_pack("{s:O, s:O}", "variants", variants, "events", events);
  append_json_line(page, detail);
  return true;
}

static bool add_part(json_t *summary, const char *key, json_t *rows) {
  return json_object_set_new(summary, key, rows) == 0;
}

static json_t *summarise(Database *database, const char *since, GError **error) {
  // Only the latest batches are plotted, so that a year of nights stays small.
  static const char progress[] =
      "SELECT campaign, json_group_array(json_array(round(seconds, 1), cases_checked,"
      " patterns_fired, findings)) AS \"points:json\" FROM progress WHERE campaign IN"
      " (SELECT id FROM campaign WHERE batch IN"
      "  (SELECT batch FROM campaign GROUP BY batch ORDER BY max(started) DESC LIMIT 30))"
      " GROUP BY campaign";
  static const char patterns[] =
      "SELECT pattern, attempts, firings, proved, handles_lost, verdict, scope FROM patterns";
  g_autofree char *now = database_now();
  json_auto_t *summary =
      json_pack("{s:s, s:o, s:o}", "written", now, "database",
                text_to_json(database_path(database)), "since", text_to_json(since));
  bool complete = add_part(summary, "findings",
                           query_findings(database, &(FindingFilter){.since = since}, error)) &&
                  add_part(summary, "campaigns", query_campaigns(database, error)) &&
                  add_part(summary, "progress", database_query(database, progress, NULL, error)) &&
                  add_part(summary, "patterns", database_query(database, patterns, NULL, error));
  return complete ? json_incref(summary) : NULL;
}

GString *report_write(Database *database, const char *since, GError **error) {
  json_auto_t *summary = summarise(database, since, error);
  if (!summary)
    return NULL;
  g_autoptr(GString) page = g_string_new(markup);
  g_string_replace(page, "/* style */", style, 1);
  g_string_append(page, "<script type=\"application/json\" id=\"summary\">");
  append_json_line(page, summary);
  g_string_append(page, "</script>\n<script type=\"text/plain\" id=\"details\">");
  const json_t *findings = json_object_get(summary, "findings");
  for (size_t index = 0; index < json_array_size(findings); index++)
    if (!append_detail(page, database, field_text(json_array_get(findings, index), "id"), error))
      return NULL;
  g_string_append_printf(page, "</script>\n<script>\n%s</script>\n</body>\n</html>\n", script);
  return g_steal_pointer(&page);
}
