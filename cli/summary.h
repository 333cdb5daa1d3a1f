// The closing summary of a campaign, for people to read.
#pragma once

#include "results/database.h"

// All three take the object that `--json` would print.
void summary_print_campaign(const json_t *summary, Database *database);

// The gravest new findings in full, then a line for each.
void summary_print_findings(const json_t *summary, Database *database);

// Crashes of our own code and suspects that did not repeat, if there were any.
void summary_print_own_faults(const json_t *summary);
