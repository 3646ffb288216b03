// Showing a function or an instruction as it stands, even between edits.
#include "api/handles.h"
#include "ir/naming.h"

static void write_block_name(Out *out, const Function *fn, const Naming *naming, BlockId block) {
  out_cstr(out, fn->module->language->label_sigil);
  naming_write_label(out, fn, naming, block);
}

static void write_edges(Out *out, const Function *fn, const Naming *naming, const char *arrow,
                        EdgeList edges) {
  FOR_EACH(Edge, edge, edges) {
    out_cstr(out, edge == edges.at ? arrow : " ");
    write_block_name(out, fn, naming, edge->block);
  }
}

static void write_function(Out *out, const Function *fn, const Naming *naming, bool statements) {
  fn->module->language->show_signature(out, fn, naming);
  out_char(out, '\n');
  FOR_BLOCKS(block, fn) {
    write_block_name(out, fn, naming, block);
    write_edges(out, fn, naming, "  <- ", block_at(fn, block)->preds);
    write_edges(out, fn, naming, "  -> ", block_at(fn, block)->succs);
    out_char(out, '\n');
    if (!statements) continue;
    FOR_INSTS(id, fn, block) {
      out_cstr(out, "  ");
      fn->module->language->show_inst(out, fn, naming, id, false);
      out_char(out, '\n');
    }
  }
}

sl_status sl_function_dump(const sl_function *function, bool statements, sl_sink sink) {
  if (!has_function(function) || !sink.write) return SL_ERROR_ARGUMENT;
  function_apply_replacements((Function *)function);
  Trap trap;
  if (TRAP_SET(function->module->context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    Trap inner; // for its arena
    if (TRAP_SET(function->module->context, &inner)) {
      Naming naming = naming_build(&trap.scratch, &inner.scratch, function);
      write_function(&out, function, &naming, statements);
    }
    trap_propagate(&inner);
    out_flush(&out);
  }
  return trap_clear(&trap);
}

sl_status sl_inst_write(const sl_function *function, sl_inst inst, sl_sink sink) {
  if (!has_inst(function, inst) || !sink.write) return SL_ERROR_ARGUMENT;
  inst_resolve_args((Function *)function, inst_at(function, inst));
  Trap trap;
  if (TRAP_SET(function->module->context, &trap)) {
    Out out = out_to_memory(&trap.scratch);
    function->module->language->show_inst(&out, function, NULL, inst, false);
    out.sink = sink;
    out_flush(&out);
  }
  return trap_clear(&trap);
}
