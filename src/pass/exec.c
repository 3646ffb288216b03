#include "pass/exec.h"
#include "pass/pipeline.h"
#include "support/command.h"

size_t exec_step_length(const char *list) {
  char quote = 0;
  size_t length = 0;
  for (char byte; (byte = list[length]) && (quote || byte != ','); length++) {
    if (byte == '\\' && quote != '\'' && list[length + 1])
      length++;
    else if (byte == quote)
      quote = 0;
    else if (!quote && (byte == '\'' || byte == '"'))
      quote = byte;
  }
  return length;
}

static Str output_of(const PassRun *run, const char *command) {
  Module *module = run->module;
  Out input = out_to_memory(run->scratch);
  pipeline_make_writable(module);
  module->language->export_text(module, &input);
  CommandResult result = command_run(run->scratch, command, out_text(&input), 0, false);
  if (!result.ending && result.output.length) {
    if (memchr(result.output.at, '\0', result.output.length))
      fail(module->context, SL_ERROR_IO,
           "the pass `%s` wrote something other than text; LLVM's tools need -S for that", command);
    return result.output;
  }
  Out ending = out_to_memory(run->scratch);
  if (result.ending) command_write_ending(&ending, result.ending);
  fail(module->context, SL_ERROR_IO, "the pass `%s` %.*s", command,
       STR_ARGS(result.ending ? out_text(&ending) : STR("wrote nothing")));
}

// Higher than any that a function has had, so that what a caller has cached goes stale.
static uint32_t fresh_version(const Module *module) {
  uint32_t latest = 0;
  FOR_EACH(Function *const, fn, module->functions)
    latest = MAX(latest, MAX((*fn)->version, (*fn)->cfg_version));
  return latest + 1;
}

static bool run_command(PassRun *run) {
  Module *module = run->module;
  const char *command = run->pass->name + EXEC_PREFIX.length;
  if (module->streaming)
    fail(module->context, SL_ERROR_ARGUMENT, "a streaming module cannot go through `%s`", command);
  Str output = output_of(run, command);
  Out name = out_to_memory(run->scratch);
  out_printf(&name, "(output of %s)%c", command, '\0');
  MachineKind machine = module->machine;
  uint32_t version = fresh_version(module);
  module_begin_generation(module);
  module_add_source(module, name.begin, &output);
  module->language->import_text(module);
  module->machine = machine;
  FOR_EACH(Function *, fn, module->functions) {
    (*fn)->flags |= FUNCTION_TOUCHED;
    (*fn)->version += version;
    (*fn)->cfg_version += version;
  }
  return true;
}

const Pass *exec_pass(Arena *arena, Str name) {
  if (name.length == EXEC_PREFIX.length)
    fail(arena->context, SL_ERROR_ARGUMENT, "a command must follow `exec:`");
  Pass *pass = NEW(arena, Pass);
  *pass = (Pass){arena_copy_str(arena, name).at, "pipe the program through a command",
                 .run_on_module = run_command};
  return pass;
}
