#include "api/ready.h"
#include "api/attachments.h"
#include "api/handles.h"
#include "ir/verify.h"

bool are_strings(const char *const *strings, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!strings || !strings[i]) return false;
  return true;
}

bool function_recheck(Function *fn, Arena *scratch, const char *when) {
  function_apply_replacements(fn);
  if (!function_verify(fn, scratch, when)) return false;
  fn->flags &= ~FUNCTION_UNVERIFIED;
  return true;
}

static sl_status verify(Module *module, Function *const *functions, size_t count,
                        bool only_edited) {
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    bool sound = true;
    for (size_t i = 0; i < count; i++)
      if (!only_edited || functions[i]->flags & FUNCTION_UNVERIFIED)
        sound &= function_recheck(functions[i], &trap.scratch, NULL);
    if (!sound) trap_raise(module->context, SL_ERROR_INVALID);
  }
  return trap_clear(&trap);
}

sl_status module_ready_to_stream(Module *module) {
  if (!module || module->broken || callback_of(module) != CALLBACK_NONE) return SL_ERROR_ARGUMENT;
  return verify(module, module->functions.at, module->functions.count, true);
}

sl_status module_ready(Module *module) {
  return module && module->streaming ? SL_ERROR_ARGUMENT : module_ready_to_stream(module);
}

sl_status modules_ready(Module *const *modules, size_t count) {
  sl_status status = modules && count && count < NONE ? SL_OK : SL_ERROR_ARGUMENT;
  for (size_t i = 0; i < count && status == SL_OK; i++) {
    status = module_ready(modules[i]);
    if (status == SL_OK && modules[i]->context != modules[0]->context) status = SL_ERROR_ARGUMENT;
  }
  return status;
}

sl_status sl_function_verify(sl_function *function) {
  return has_function(function) ? verify(function->module, &function, 1, false) : SL_ERROR_ARGUMENT;
}

sl_status sl_module_verify(sl_module *module) {
  if (!module || module->broken || module->streaming) return SL_ERROR_ARGUMENT;
  return verify(module, module->functions.at, module->functions.count, false);
}
