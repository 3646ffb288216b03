// The parts of an instruction that come from its own text: templates and metadata.
#include "format/llvm/attributes.h"
#include "format/llvm/write/inlined.h"

bool ll_syntax_fits(const Writer *w, const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  if (!syntax || (inst_is_call(inst) && inst->detail & CALL_MADE)) return false;
  bool both_call = inst_is_call(inst) && (syntax->op == OP_CALL || syntax->op == OP_INVOKE);
  return (syntax->op == inst->op || both_call) && syntax->shape == inst_shape(w->fn, inst);
}

// The text before an operand of a call that has moved, less the attributes whose promise may no
// longer hold. An alignment is written as the IR knows it.
static void write_without_promises(Writer *w, Span text, const Inst *call, uint32_t position) {
  bool keeps_align = ((const InstSyntax *)call->syntax)->marks & MARK_NEEDS_ALIGN;
  uint32_t dropped = ATTR_PROMISE | (keeps_align ? 0 : ATTR_ALIGN);
  uint32_t alignment = position == 1 || position == 2 ? call_alignment(call->detail, position) : 1;
  Scanner in = writer_scanner(w, text.begin);
  while (offset_of(&in, in.at) < text.end) {
    const Keyword *word = keyword_at(w->keywords, in.at);
    uint32_t begin = offset_of(&in, in.at);
    if (*in.at == '%') in.at++; // a type may be named like an attribute
    ll_skip_unchecked(&in);
    if (word->kind < KEY_ATTRIBUTE) continue;
    if (*in.at == '(')
      ll_skip_group(&in);
    else if (word->kind == KEY_NUMBERED)
      ll_skip_unchecked(&in);
    if (word->kind == KEY_MEMORY || !(word->value & dropped)) continue;
    write_source(w, (Span){text.begin, begin});
    if (word->value == ATTR_ALIGN && alignment > 1) out_printf(w->out, "align %u ", alignment);
    text.begin = MIN(offset_of(&in, in.at), text.end);
  }
  write_source(w, text);
}

static inline void write_piece(Writer *w, Span text, const Inst *moved_call, uint32_t position) {
  if (UNLIKELY(moved_call))
    write_without_promises(w, text, moved_call, position);
  else
    write_source(w, text);
}

void ll_write_template(Writer *w, const Inst *inst) {
  const Template *template = syntax_template(inst->syntax);
  uint32_t at = template->text.begin, operand = 0, successor = 0;
  const Inst *moved = inst->flags & FLAG_MOVED && inst_is_call(inst) && !w->showing ? inst : NULL;
  for (uint32_t i = 0; i < template->hole_count; i++) {
    Hole hole = template->holes[i];
    write_piece(w, (Span){at, hole.begin}, moved, operand);
    at = hole.begin + hole.length;
    if (hole.is_label)
      ll_write_label(w, block_succ(w->fn, inst->block, successor++));
    else
      write_value(w, inst_arg(inst, operand++));
  }
  write_piece(w, (Span){at, template->text.end}, moved, NONE);
}

// For an instruction that has moved, or that is not what the attachment was written for.
static bool attachment_survives(const Scanner *in, const Inst *inst, bool fits) {
  if (at_word(in, "!dbg")) return true;
  // A branch that has become a jump may now close another loop, of which its promises are untrue.
  if (at_word(in, "!llvm.loop")) return inst->op == ((const InstSyntax *)inst->syntax)->op;
  return fits && (at_word(in, "!srcloc") || at_word(in, "!DIAssignID") ||
                  at_word(in, "!nosanitize") || at_word(in, "!annotation"));
}

// Those of `inst` that survive, one by one.
static void sift_attachments(Writer *w, const Inst *inst, bool fits) {
  const InstSyntax *syntax = inst->syntax;
  const Inlined *nodes = syntax->marks & MARK_INLINED ? syntax_inlined(syntax) : NULL;
  bool all_survive = fits && !(inst->flags & FLAG_MOVED);
  if (nodes && nodes->location != NONE) {
    PUT(w, ", !dbg ");
    ll_write_new_node(w, nodes->location);
  }
  Span text = syntax->attachments;
  for (Scanner in = writer_scanner(w, text.begin); offset_of(&in, in.at) < text.end;) {
    uint32_t comma = offset_of(&in, in.at);
    expect(&in, ',');
    bool is_loop = at_word(&in, "!llvm.loop");
    bool is_replaced = nodes && (is_loop || at_word(&in, "!dbg"));
    bool survives = all_survive || attachment_survives(&in, inst, fits);
    ll_skip_atom(&in);
    skip_metadata(&in);
    if (survives && !is_replaced) {
      write_source(w, (Span){comma, offset_of(&in, in.last_end)});
    } else if (survives && is_loop && nodes->loop != NONE) {
      PUT(w, ", !llvm.loop ");
      ll_write_new_node(w, nodes->loop);
    }
  }
}

void ll_write_attachments(Writer *w, const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  Span text = syntax->attachments;
  bool is_inlined = syntax->marks & MARK_INLINED;
  if ((text.begin == text.end && !is_inlined) || w->showing || is_debug_record(syntax)) return;
  const char *begin = w->text + text.begin;
  bool only_location = text.end - text.begin <= 16 && memcmp(begin, ", !dbg ", 7) == 0;
  bool fits = only_location || inst_is(inst, TRAIT_DEBUG) ||
              (syntax->op == inst->op && ll_syntax_fits(w, inst));
  if (!is_inlined && (only_location || (fits && !(inst->flags & FLAG_MOVED))))
    write_source(w, text);
  else
    sift_attachments(w, inst, fits);
}
