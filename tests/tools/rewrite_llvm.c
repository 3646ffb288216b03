// rewrite_llvm [--moved] FILE: writes a module with every function made anew, as if a pass had
// changed it. With --moved, as if each instruction had also been moved.
#include "ir/module.h"
#include <sluice/sluice.h>
#include <stdio.h>

static bool print(void *file, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, file) == size;
}

int main(int argc, char **argv) {
  bool moved = argc == 3 && strcmp(argv[1], "--moved") == 0;
  if (argc != 2 + moved) {
    fputs("usage: rewrite_llvm [--moved] FILE\n", stderr);
    return 1;
  }
  sl_context *context = sl_context_new(NULL);
  if (!context) return 1;
  Module *module = NULL;
  sl_status status = sl_module_read_file(context, argv[argc - 1], NULL, &module);
  if (status == SL_OK) {
    FOR_EACH(Function *, fn, module->functions) {
      (*fn)->flags |= FUNCTION_MODIFIED;
      if (moved)
        FOR_EACH(Inst, inst, (*fn)->insts) inst->flags |= FLAG_MOVED;
    }
    status = sl_module_write(module, SL_FORMAT_AUTO, (sl_sink){print, stdout});
  }
  sl_diagnostics_write(context, (sl_sink){print, stderr}, false);
  sl_module_free(module);
  sl_context_free(context);
  return status != SL_OK;
}
