#include "results/news.h"

#include "results/json.h"
#include "results/known.h"
#include "results/query.h"

static void remember(json_t *row, void *earlier) {
  bool is_fixed = g_strcmp0(field_text(row, "status"), "fixed") == 0;
  if (is_fixed || known_is_same(row))
    json_object_set_new(earlier, field_text(row, "id"), json_pack("{s:b}", "is_fixed", is_fixed));
}

json_t *news_begin(Database *database, GError **error) {
  json_auto_t *earlier = json_object();
  bool succeeded = query_visit_findings(database, &(FindingFilter){0}, remember, earlier, error);
  return succeeded ? json_incref(earlier) : NULL;
}

bool news_label(Database *database, const json_t *earlier, json_t *summary, GError **error) {
  json_auto_t *labels = known_labels(database, NULL, error);
  const json_t *findings = json_object_get(summary, "findings");
  json_int_t news = 0, known = 0;
  for (size_t index = 0; index < json_array_size(findings); index++) {
    json_t *finding = json_array_get(findings, index);
    const json_t *label = json_object_get(labels, field_text(finding, "id"));
    const json_t *was = json_object_get(earlier, field_text(finding, "id"));
    bool is_news = json_is_true(field_value(was, "is_fixed")) ||
                   (!known_is_same(label) && (was || json_is_true(field_value(finding, "new"))));
    json_object_update_new(
        finding, json_pack("{s:b, s:s?}", "news", is_news, "known", field_text(label, "known")));
    news += is_news;
    known += known_is_same(label);
  }
  json_object_update_new(
      summary, json_pack("{s:I, s:I}", "unknown_findings", news, "known_findings", known));
  return labels != NULL;
}
