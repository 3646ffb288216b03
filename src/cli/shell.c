#include "shell.h"
#include "process.h"
#include "terminal.h"
#include <assert.h>
#include <stdlib.h>

static_assert((int)PROCESS_FAILED == SL_COMMAND_NOT_RUN &&
                  (int)PROCESS_TIMED_OUT == SL_COMMAND_TIMED_OUT &&
                  (int)PROCESS_WROTE_TOO_MUCH == SL_COMMAND_WROTE_TOO_MUCH &&
                  (int)PROCESS_SIGNALLED == SL_COMMAND_SIGNALLED,
              "outcomes are passed on as they are");

static bool deliver(Captured *text, sl_sink sink) {
  bool is_taken = !text->size || sink.write(sink.user, text->bytes, text->size);
  free(text->bytes);
  return is_taken;
}

static int run(void *unused, const sl_command *command) {
  enum { LEAST_MOST_BYTES = 16 << 20, MOST_GROWTH = 1000 };
  (void)unused;
  Captured output = {0}, errors = {0};
  if (!command->errors.write) progress_hide();
  int outcome = process_run(&(Process){
      .argv = (const char *[]){"/bin/sh", "-c", command->line, NULL},
      .input = command->input,
      .input_size = command->input_size,
      .output = &output,
      .errors = command->errors.write ? &errors : NULL,
      .seconds = command->seconds,
      .most_bytes =
          command->seconds > 0 ? LEAST_MOST_BYTES + MOST_GROWTH * command->input_size : 0});
  bool is_taken = deliver(&output, command->output);
  is_taken &= deliver(&errors, command->errors);
  return is_taken ? outcome : SL_COMMAND_NOT_RUN;
}

sl_shell system_shell(void) { return (sl_shell){run, NULL}; }
