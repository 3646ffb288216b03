#include "testing/shrink/edits.h"

enum { MOST_STAND_INS = 5 };

typedef struct {
  Spelling at[MOST_STAND_INS];
  uint32_t count;
} StandIns;

static void offer(StandIns *found, const Line *line, Spelling name, TypeId type) {
  if (found->count == MOST_STAND_INS || name == line->name || type != line->type) return;
  for (uint32_t i = 0; i < found->count; i++)
    if (found->at[i] == name) return;
  found->at[found->count++] = name;
}

// Its own operands; then what held the same value; then parameters and its nearest neighbours.
static StandIns find_stand_ins(const Listing *listing, uint32_t index, LineRange function) {
  const Line *line = &listing->lines.at[index], *header = &listing->lines.at[function.begin];
  StandIns found = {0};
  for (uint32_t i = 0; i < line->arg_count; i++) offer(&found, line, line->operands[i], line->type);
  for (const Line *other = line; other > header; other--)
    if (line_assigns(other) && other->seen.value.bits == line->seen.value.bits)
      offer(&found, line, other->name, other->type);
  for (uint32_t i = 0; i < header->arg_count; i++)
    offer(&found, line, header->params[i].name, header->params[i].type);
  for (const Line *other = line; other > header; other--)
    if (line_assigns(other)) offer(&found, line, other->name, other->type);
  return found;
}

static void rename_operands(Listing *listing, Line *line, uint32_t begin, uint32_t end,
                            Spelling old, Spelling heir) {
  for (uint32_t i = begin; i < end; i++)
    if (line->operands[i] == old) operands_to_edit(listing, line)[i] = heir;
}

// Even variants change the uses up to the next assignment, and odd ones merge the two variables.
bool replace_result(Listing *listing, uint32_t index, uint32_t variant) {
  if (!line_assigns(&listing->lines.at[index])) return false;
  LineRange function = listing_function_at(listing, index);
  StandIns stand_ins = find_stand_ins(listing, index, function);
  if (variant / 2 >= stand_ins.count) return false;
  Spelling old = listing->lines.at[index].name, heir = stand_ins.at[variant / 2];
  bool merges = variant % 2;
  listing->lines.at[index].op = LINE_GONE;
  for (uint32_t i = merges ? function.begin : index; i < function.end; i++) {
    Line *line = &listing->lines.at[i];
    if (!line_is_instruction(line)) continue;
    rename_operands(listing, line, 0, line->arg_count, old, heir);
    if (line->name != old) continue;
    if (!merges) break;
    line->name = heir;
  }
  return true;
}

bool copy_instead(Listing *listing, uint32_t index, uint32_t variant) {
  Line *line = &listing->lines.at[index];
  if (!line_assigns(line) || line->op == BRIL_ID || line->op == BRIL_CONST) return false;
  StandIns stand_ins = find_stand_ins(listing, index, listing_function_at(listing, index));
  if (variant >= stand_ins.count) return false;
  *line = (Line){BRIL_ID,           line->name,
                 line->type,        NONE,
                 .arg_count = 1,    .operands = &stand_ins.at[variant],
                 .seen = line->seen};
  operands_to_edit(listing, line);
  return true;
}

bool bypass_label(Listing *listing, uint32_t index, uint32_t variant) {
  Line *label = &listing->lines.at[index];
  if (variant || label->op != BRIL_LABEL) return false;
  LineRange function = listing_function_at(listing, index);
  Line *next = label + 1, *end = listing->lines.at + function.end;
  while (next < end && next->op == LINE_GONE) next++;
  if (next == end || (next->op != BRIL_LABEL && next->op != BRIL_JMP)) return false;
  Spelling target = next->op == BRIL_LABEL ? next->name : line_labels(next)[0];
  label->op = LINE_GONE;
  for (Line *line = listing->lines.at + function.begin; line < end; line++)
    if (line_is_instruction(line))
      rename_operands(listing, line, line->arg_count, line->arg_count + line->label_count,
                      label->name, target);
  return true;
}

// An integer of more than three digits becomes 0, 1 or 2.
bool simplify_constant(Listing *listing, uint32_t index, uint32_t variant) {
  Line *line = &listing->lines.at[index];
  bool is_long = line->literal.kind == LITERAL_INT && line->literal.bits + 999 > 2 * 999;
  if (line->op != BRIL_CONST || !is_long || variant > 2) return false;
  line->literal.bits = variant;
  return true;
}
