// A pass of your own, in a pipeline with the built-in ones: it turns x * 2 into x + x. Like them,
// it works on both Bril and LLVM IR. Usage: custom_pass [FILE]
#include <sluice/sluice.h>
#include <stdio.h>

// The other operand of a multiplication by 2, or SL_NONE.
static sl_value doubled_by(const sl_function *fn, sl_inst inst) {
  if (sl_inst_op(fn, inst) != SL_OP_MUL) return SL_NONE;
  for (size_t i = 0; i < 2; i++) {
    int64_t factor;
    if (sl_value_as_integer(fn, sl_operand_at(fn, inst, i), &factor) && factor == 2)
      return sl_operand_at(fn, inst, 1 - i);
  }
  return SL_NONE;
}

static sl_status double_by_adding(const sl_pass_run *run) {
  sl_function *fn = run->function;
  for (sl_block block = sl_block_first(fn); block != SL_NONE; block = sl_block_next(fn, block)) {
    for (sl_inst inst = sl_inst_first(fn, block), next; inst != SL_NONE; inst = next) {
      next = sl_inst_next(fn, inst);
      sl_value x = doubled_by(fn, inst);
      if (x == SL_NONE) continue;
      sl_remark(run, inst, "doubling by addition");
      sl_builder builder = sl_builder_before(fn, inst);
      sl_value sum = sl_build_binary(&builder, SL_OP_ADD, x, x);
      sl_status status = builder.status ? builder.status : sl_inst_replace(fn, inst, sum);
      if (status != SL_OK) return status;
    }
  }
  return SL_OK;
}

static bool write_to(void *stream, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size;
}

int main(int argc, char **argv) {
  const sl_pass pass = {.name = "double-by-adding",
                        .follows = "const-ops",
                        .needs_ssa = true,
                        .run = double_by_adding};
  const sl_pass_options options = {.passes = "double-by-adding,dce", .remarks = true};

  sl_context *context = sl_context_new(NULL);
  sl_module *module = NULL;
  sl_status status = sl_register_pass(context, &pass);
  if (status == SL_OK)
    status = sl_module_read_file(context, argc > 1 ? argv[1] : NULL, NULL, &module);
  if (status == SL_OK) status = sl_optimize(module, &options);
  if (status == SL_OK)
    status = sl_module_write(module, SL_FORMAT_AUTO, (sl_sink){write_to, stdout});

  sl_diagnostics_write(context, (sl_sink){write_to, stderr}, false);
  sl_module_free(module);
  sl_context_free(context);
  return status != SL_OK;
}
