// What every unit test includes: cmocka with the headers that it needs first.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/session.h"
#include "core/subject.h"

// Parses a module, and fails the test with MLIR's diagnostics if that cannot be done.
MlirOperation testing_parse(Session *session, const char *text);

// The function @f of a module.
Subject testing_subject(MlirOperation module);
