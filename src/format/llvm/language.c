// LLVM IR as passes and reports see it.
#include "format/llvm/calls.h"
#include "format/llvm/debug_reader.h"
#include "format/llvm/llvm.h"
#include "format/llvm/read/annotations.h"
#include "format/llvm/read/contents.h"
#include "format/llvm/read/rows.h"
#include "format/llvm/write/inlined.h"

static bool has_operation(Opcode op, uint32_t detail, UNUSED TypeId type) {
  if (op == OP_ICMP) return detail < COUNT_OF(ll_icmp_words) && *ll_icmp_words[detail];
  return ll_spellings[op].length != 0;
}

// A module is written for the LLVM that made it. One that does not say which gets the oldest.
static unsigned promises_for(const Module *module, Opcode op) {
  unsigned version = ((const ModuleSyntax *)module->syntax)->version;
  switch (op) {
  case OP_OR:
  case OP_ZEXT: return version >= 18 ? FLAG_EXACT : 0;
  case OP_TRUNC: return version >= 19 ? FLAG_NSW | FLAG_NUW : 0;
  default: return op <= OP_FNEG || op == OP_FCMP ? ll_spellings[op].promises : 0;
  }
}

static bool can_write_constant(UNUSED TypeId type, UNUSED uint64_t bits) { return true; }

static Writer shower(Out *out, const Function *fn, const Naming *naming) {
  return (Writer){.out = out,
                  .module = fn->module,
                  .text = fn->module->sources.at[0]->text.at,
                  .fn = fn,
                  .numbering.naming = naming,
                  .showing = true};
}

static void show_inst(Out *out, const Function *fn, const Naming *naming, InstId id,
                      UNUSED bool brief) {
  Writer w = shower(out, fn, naming);
  ll_write_inst(&w, inst_at(fn, id));
}

static void show_expression(Out *out, const Function *fn, const Naming *naming, InstId id) {
  Writer w = shower(out, fn, naming);
  ll_write_operation(&w, inst_at(fn, id));
}

static void show_value(Out *out, const Function *fn, const Naming *naming, ValueId id) {
  Writer w = shower(out, fn, naming);
  write_value(&w, id);
}

static void show_signature(Out *out, const Function *fn, const Naming *naming) {
  Writer w = shower(out, fn, naming);
  write_type(&w, fn->return_type);
  out_char(out, ' ');
  ll_write_symbol(&w, fn->symbol);
  out_char(out, '(');
  for (uint32_t i = 0; i < fn->params.count; i++) {
    if (i) PUT(&w, ", ");
    ll_write_typed_value(&w, fn->params.at[i]);
  }
  TypeId signature = symbol_at(fn->module, fn->symbol)->signature;
  if (signature != NONE && is_variadic(function_type_at(fn, signature)))
    out_cstr(out, fn->params.count ? ", ..." : "...");
  out_char(out, ')');
}

static void show_type(Out *out, const Module *module, TypeId type) {
  out_str(out, type_at(&module->types, type)->spelling);
}

static void import_text(Module *module) { llvm_read(module, &(sl_read_options){0}); }

const Language llvm_language = {.name = "LLVM IR",
                                .label_sigil = "%",
                                .before_signature = "define ",
                                .after_instruction = "",
                                .always_ssa = true,
                                .literal_operands = true,
                                .labels_share_names = true,
                                .missing_value = VALUE_UNDEF,
                                .has_operation = has_operation,
                                .writable_promises = promises_for,
                                .can_write_constant = can_write_constant,
                                .show_inst = show_inst,
                                .show_expression = show_expression,
                                .show_value = show_value,
                                .debug_reader = &ll_debug_reader,
                                .show_signature = show_signature,
                                .show_type = show_type,
                                .make_type = ll_make_type,
                                .literal_address = ll_literal_address,
                                .initial_value = ll_initial_value,
                                .describe_module = ll_describe_module,
                                .describe_call = ll_describe_call,
                                .literal_data = ll_literal_data,
                                .expand_literal = ll_expand_literal,
                                .opaque_words = ll_opaque_words,
                                .promises_of = ll_promises_of,
                                .loop_hints = ll_loop_hints,
                                .access_tags = ll_access_tags,
                                .tags_may_alias = ll_tags_may_alias,
                                .tag_part = ll_tag_part,
                                .inline_objection = ll_inline_objection,
                                .merge_attributes = ll_merge_attributes,
                                .note_inlined = ll_note_copied,
                                .calls_say_the_same = ll_calls_say_the_same,
                                .drop_arguments = ll_drop_arguments,
                                .export_text = llvm_write,
                                .import_text = import_text,
                                .load_body = ll_load_body,
                                .finish_loading = ll_finish_loading,
                                .start_retiring = ll_number_new_nodes,
                                .retire_body = ll_retire_body};
