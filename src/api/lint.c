#include "report/lint/lint.h"
#include "api/ready.h"

const char *sl_finding_kind_name(sl_finding_kind kind) {
  return (unsigned)kind <= SL_UNUSED_FUNCTION ? finding_kind_name(kind) : NULL;
}

sl_status sl_lint(sl_module *const *modules, size_t count, const sl_lint_options *options,
                  size_t *finding_count) {
  if (finding_count) *finding_count = 0;
  sl_status status = modules_ready(modules, count);
  if (status != SL_OK) return status;
  Trap trap;
  if (TRAP_SET(modules[0]->context, &trap)) {
    size_t found =
        lint_program(&trap.scratch, (ModuleSpan){(const Module *const *)modules, (uint32_t)count},
                     options ? options : &(sl_lint_options){0});
    if (finding_count) *finding_count = found;
  }
  return trap_clear(&trap);
}
