// The parts of an instruction that come from its own text: templates and metadata.
#include "format/llvm/attributes.h"
#include "format/llvm/write/inlined.h"

// The text before an operand of a call that has moved, less the attributes whose promise may no
// longer hold. An alignment is written as the IR knows it.
static void write_without_promises(Writer *w, Span text, const Inst *call, uint32_t position) {
  uint32_t alignment = position == 1 || position == 2 ? call_alignment(call->detail, position) : 1;
  Scanner in = writer_scanner(w, text.begin);
  for (Attribute attribute; ll_find_attribute(&in, w->keywords, text.end, &attribute);) {
    if (ll_survives_move(attribute.row, call, position)) continue;
    write_source(w, (Span){text.begin, offset_of(&in, attribute.text.at)});
    keep_apart(w, offset_of(&in, attribute.text.at) - 1);
    if (attribute.row->meaning & ATTR_ALIGN && alignment > 1)
      out_printf(w->out, "align %u ", alignment);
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

// Where the text goes on after the `(` or `,` that leads to an argument.
static uint32_t past_separator(const Writer *w, uint32_t offset) {
  Scanner in = writer_scanner(w, offset);
  advance(&in, in.at + 1);
  return offset_of(&in, in.at);
}

void ll_write_template(Writer *w, const Inst *inst) {
  const Template *template = syntax_template(inst->syntax);
  uint32_t at = template->text.begin, operand = 0, successor = 0;
  const Inst *moved =
      inst->flags & FLAGS_DISPLACED && inst_is_call(inst) && !w->showing ? inst : NULL;
  for (uint32_t i = 0; i < template->hole_count; i++) {
    Hole hole = template->holes[i];
    Span before = {at, hole.begin};
    at = hole.begin + hole.length;
    if (UNLIKELY(hole.is_dropped)) {
      if (i == 1) out_char(w->out, '(');
      continue;
    }
    if (UNLIKELY(operand == 1 && i > 1 && template->holes[1].is_dropped))
      before.begin = past_separator(w, before.begin);
    write_piece(w, before, moved, operand);
    keep_apart(w, hole.begin - 1);
    if (hole.is_label)
      ll_write_label(w, block_succ(w->fn, inst->block, successor++));
    else
      write_value(w, inst_arg(inst, operand++));
    keep_apart(w, at);
  }
  write_piece(w, (Span){at, template->text.end}, moved, NONE);
}

// `fits` says whether the instruction is what the attachment was written for.
static bool attachment_survives(const MetadataRow *row, const Inst *inst, bool fits) {
  uint16_t marks = ((const InstSyntax *)inst->syntax)->marks;
  if (row->meaning == NOTE_LOCATION) return true;
  if (row->meaning == NOTE_LOOP) return keeps_loop_notes(inst);
  if (!fits || (marks & MARK_FOREIGN && row->inlined == RULE_DROPPED)) return false;
  if (row->meaning == NOTE_TYPE && marks & MARK_RETYPED) return false;
  if (inst->flags & FLAG_MOVED) return row->moved == RULE_KEPT;
  return !(inst->flags & FLAG_MERGED) || row->merged == RULE_KEPT;
}

// Those of `inst` that survive, one by one.
static void sift_attachments(Writer *w, const Inst *inst, bool fits) {
  const InstSyntax *syntax = inst->syntax;
  const Inlined *nodes = syntax->marks & MARK_INLINED ? syntax_inlined(syntax) : NULL;
  if (nodes && nodes->location != NONE) {
    PUT(w, ", !dbg ");
    ll_write_new_node(w, nodes->location);
  }
  Span text = syntax->attachments;
  for (Scanner in = writer_scanner(w, text.begin); offset_of(&in, in.at) < text.end;) {
    uint32_t comma = offset_of(&in, in.at);
    expect(&in, ',');
    const MetadataRow *row = ll_scan_metadata_kind(&in);
    skip_metadata(&in);
    if (!attachment_survives(row, inst, fits)) continue;
    if (!nodes || (row->meaning != NOTE_LOOP && row->meaning != NOTE_LOCATION)) {
      write_source(w, (Span){comma, offset_of(&in, in.last_end)});
    } else if (row->meaning == NOTE_LOOP && nodes->loop != NONE) {
      PUT(w, ", !llvm.loop ");
      ll_write_new_node(w, nodes->loop);
    }
  }
  if (syntax->marks & MARK_RETYPED && inst_type_tag(inst)) {
    PUT(w, ", !tbaa !");
    out_u64(w->out, syntax->type_tag - 1);
  }
}

void ll_write_attachments(Writer *w, const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  Span text = syntax->attachments;
  bool is_edited = syntax->marks & (MARK_INLINED | MARK_FOREIGN | MARK_RETYPED);
  if ((text.begin == text.end && !is_edited) || w->showing || is_debug_record(syntax)) return;
  const char *begin = w->text + text.begin;
  bool only_location = text.end - text.begin <= 16 && memcmp(begin, ", !dbg ", 7) == 0;
  bool fits = only_location || inst_is(inst, TRAIT_DEBUG) ||
              (syntax->op == inst->op && ll_syntax_fits(w, inst));
  bool is_in_place = fits && !(inst->flags & (FLAGS_DISPLACED | FLAG_REDIRECTED));
  if (!is_edited && (only_location || is_in_place))
    write_source(w, text);
  else
    sift_attachments(w, inst, fits);
}
