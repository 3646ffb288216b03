// Debug records and intrinsics. Those that a pass derived from a declare are written from its text.
#include "format/llvm/metadata.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/inlined.h"

// How many typedefs and qualifiers are followed in search of a variable's size.
enum { LONGEST_TYPE_CHAIN = 100 };

// In bits; 0 if it is not known.
static uint64_t variable_size(Scanner node) {
  if (!ll_follow_node(&node) || !ll_find_field(&node, STR("type"))) return 0;
  for (unsigned steps = 0; steps < LONGEST_TYPE_CHAIN && ll_follow_node(&node); steps++) {
    Scanner field = node;
    uint64_t size;
    if (ll_find_field(&field, STR("size")) && ll_accept_count(&field, &size) && size) return size;
    if (!at_word(&node, "!DIDerivedType") || !ll_find_field(&node, STR("baseType"))) break;
  }
  return 0;
}

static void to_next_argument(Scanner *in) {
  expect(in, ',');
  accept_word(in, "metadata");
}

// An expression that is empty, or else only names a fragment.
static bool accept_plain_expression(Scanner *in, uint64_t *offset, uint64_t *size) {
  if (!accept_word(in, "!DIExpression") || !accept(in, '(')) return false;
  if (!accept_word(in, "DW_OP_LLVM_fragment")) return accept(in, ')');
  return accept(in, ',') && ll_accept_count(in, offset) && accept(in, ',') &&
         ll_accept_count(in, size) && accept(in, ')');
}

bool ll_plan_fragment(const Writer *w, const Inst *inst, Fragment *fragment) {
  const InstSyntax *syntax = inst->syntax;
  *fragment = (Fragment){0};
  if (!inst->detail) return true;
  if (syntax->op != OP_DEBUG_DECLARE) return false;
  Hole address = syntax_template(syntax)->holes[0];
  Scanner in = writer_scanner(w, address.begin + address.length);
  to_next_argument(&in);
  uint64_t whole = variable_size(in), base = 0, room = whole ? whole : UINT32_MAX;
  skip_metadata(&in);
  to_next_argument(&in);
  uint32_t begin = offset_of(&in, in.at);
  uint64_t offset = (uint64_t)(inst->detail >> 16) * 8,
           size = (uint64_t)(inst->detail & 0xffff) * 8;
  if (!accept_plain_expression(&in, &base, &room) || offset >= room) return false;
  size = MIN(size, room - offset);
  if (size != room)
    *fragment = (Fragment){{begin, offset_of(&in, in.last_end)}, base + offset, size};
  return true;
}

static void write_operand(Writer *w, const Inst *inst, ValueId id) {
  const InstSyntax *syntax = inst->syntax;
  const Value *value = value_at(w->fn, id);
  bool is_gone = value->kind == VALUE_SYMBOL
                     ? symbol_at(w->module, value->symbol)->flags & SYMBOL_REMOVED
                     : value->kind == VALUE_VARIABLE && value_block(w->fn, id) == NONE;
  if (!is_gone && !(syntax->marks & MARK_DEBUG_OFFSET && inst->op != syntax->op)) {
    ll_write_typed_value(w, id);
    return;
  }
  write_type(w, value->type);
  PUT(w, " poison");
}

void ll_write_debug(Writer *w, const Inst *inst, Fragment fragment) {
  const InstSyntax *syntax = inst->syntax;
  bool is_call = syntax->marks & MARK_DEBUG_CALL;
  if (inst->op != OP_DEBUG_OTHER) {
    out_str(w->out, is_call ? STR("call void @llvm.dbg.") : STR("#dbg_"));
    out_str(w->out, inst->op == OP_DEBUG_VALUE ? STR("value") : STR("declare"));
  }
  w->wrote_debug_value_call |= is_call && inst->op == OP_DEBUG_VALUE;
  const Template *template = syntax_template(syntax);
  uint32_t at = template->text.begin;
  for (uint32_t i = 0; i < template->hole_count; i++) {
    write_source(w, (Span){at, template->holes[i].begin});
    keep_apart(w, template->holes[i].begin - 1);
    write_operand(w, inst, inst_arg(inst, i));
    at = template->holes[i].begin + template->holes[i].length;
  }
  if (is_call && inst->op != syntax->op && outline_of(w->module)->has_old_debug_value)
    PUT(w, ", i64 0");
  if (fragment.size) {
    write_source(w, (Span){at, fragment.expression.begin});
    PUT(w, "!DIExpression(DW_OP_LLVM_fragment, ");
    out_u64(w->out, fragment.offset);
    PUT(w, ", ");
    out_u64(w->out, fragment.size);
    out_char(w->out, ')');
    at = fragment.expression.end;
  }
  write_source(w, (Span){at, template->text.end});
  if (is_call) return;
  if (syntax->marks & MARK_INLINED)
    ll_write_new_node(w, syntax_inlined(syntax)->location);
  else
    write_source(w, syntax->attachments);
  out_char(w->out, ')');
}
