#include "pass/table.h"
#include "support/context.h"

static const Pass *const builtins[] = {
#define PASS(name) &pass_##name,
#include "pass/passes.def"
#undef PASS
};

const Pass *builtin_pass_at(size_t index) {
  return index < COUNT_OF(builtins) ? builtins[index] : NULL;
}

const Pass *pass_find(const sl_context *context, Str name) {
  for (size_t i = 0; i < COUNT_OF(builtins); i++)
    if (str_equal(name, str_of(builtins[i]->name))) return builtins[i];
  FOR_EACH(const Pass *, pass, context->user_passes)
    if (str_equal(name, str_of((*pass)->name))) return *pass;
  return NULL;
}
