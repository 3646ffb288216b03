// Short ways to read, write and run modules in cmocka tests. A failure ends the test.
#ifndef TESTS_SUPPORT_MODULES_H
#define TESTS_SUPPORT_MODULES_H

#include "support/captured.h"
#include <setjmp.h>
#include <sluice/sluice.h>
#include <stdarg.h>

#include <cmocka.h>

// One module in a context of its own.
typedef struct {
  sl_context *context;
  sl_module *module;
  sl_function *fn; // the last function
  Captured captured;
} Fixture;

// For cmocka_unit_test_setup_teardown: the state is a Fixture.
int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

// Replaces the module, and returns its last function.
sl_function *fixture_read(Fixture *fixture, const char *text);
// These texts last until the next is asked for.
const char *fixture_written(Fixture *fixture);
const char *fixture_output(Fixture *fixture, const char *argument); // which may be null
const char *fixture_messages(Fixture *fixture);                     // and clears them

void assert_contains(const char *text, const char *part);
// Shows the diagnostics if the call fails.
#define assert_ok(fixture, call)                                                                   \
  do {                                                                                             \
    if ((call) != SL_OK) fail_msg("%s: %s", #call, fixture_messages(fixture));                     \
  } while (0)

#endif
