#include "fuzz/rejections.h"

#include "core/error.h"

void rejections_check(Supervisor *supervisor, uint64_t enough) {
  uint64_t rejected = pool_count(supervisor->pool, COUNT_REJECTED);
  uint64_t valid =
      pool_count(supervisor->pool, COUNT_CASES) - pool_count(supervisor->pool, COUNT_INVALID);
  const char *reason =
      rejected >= MAX(enough, valid) ? census_commonest(supervisor->census, ENTRY_REJECTED) : NULL;
  if (reason && !supervisor->failure)
    g_set_error(&supervisor->failure, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "every one of %" G_GUINT64_FORMAT " programs was rejected, most often with: %s",
                rejected, reason);
}
