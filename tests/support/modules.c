#include "support/modules.h"
#include <stdlib.h>
#include <string.h>

int fixture_set_up(void **state) {
  Fixture *fixture = calloc(1, sizeof *fixture);
  if (!fixture) return -1;
  fixture->context = sl_context_new(NULL);
  *state = fixture;
  return 0;
}

int fixture_tear_down(void **state) {
  Fixture *fixture = *state;
  sl_module_free(fixture->module);
  sl_context_free(fixture->context);
  captured_free(&fixture->captured);
  free(fixture);
  return 0;
}

sl_function *fixture_read(Fixture *fixture, const char *text) {
  sl_module *old = fixture->module;
  sl_status status =
      sl_module_read(fixture->context, "test", text, strlen(text), NULL, &fixture->module);
  sl_module_free(old);
  if (status != SL_OK) fail_msg("%s\n%s", text, fixture_messages(fixture));
  return fixture->fn = sl_function_at(fixture->module, sl_function_count(fixture->module) - 1);
}

const char *fixture_written(Fixture *fixture) {
  assert_ok(fixture,
            sl_module_write(fixture->module, SL_FORMAT_AUTO, capture_into(&fixture->captured)));
  return fixture->captured.text;
}

const char *fixture_output(Fixture *fixture, const char *argument) {
  sl_run_options options = {.arguments = &argument,
                            .argument_count = argument != NULL,
                            .output = capture_into(&fixture->captured),
                            .step_limit = 1000000};
  assert_ok(fixture, sl_run(fixture->module, &options, NULL));
  return fixture->captured.text;
}

const char *fixture_messages(Fixture *fixture) {
  sl_diagnostics_write(fixture->context, capture_into(&fixture->captured), false);
  sl_diagnostics_clear(fixture->context);
  return fixture->captured.text;
}

void assert_contains(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("expected \"%s\" in:\n%s", part, text);
}
