#include "testing/shrink/edits.h"

// A copy of an array without the item at `index`.
static void *without(Arena *arena, const void *items, uint32_t count, uint32_t index, size_t size) {
  char *copy = memcpy(arena_alloc(arena, count * size), items, count * size);
  memmove(copy + index * size, copy + (index + 1) * size, (count - index - 1) * size);
  return copy;
}

bool remove_parameter(Listing *listing, uint32_t index, uint32_t variant) {
  Arena *arena = listing->lexicon->arena;
  Line *header = &listing->lines.at[index];
  if (header->op != LINE_FUNCTION || variant >= header->arg_count) return false;
  header->params = without(arena, header->params, header->arg_count--, variant, sizeof(Parameter));
  FOR_EACH(Line, call, listing->lines)
    if (call->op == BRIL_CALL && call->callee == header->name)
      call->operands = without(arena, call->operands, call->arg_count--, variant, sizeof(Spelling));
  Arguments *arguments = &listing->arguments;
  if (header->name == listing->lexicon->main && variant < arguments->count)
    arguments->at = (const char **)without(arena, (const void *)arguments->at, arguments->count--,
                                           variant, sizeof(char *));
  return true;
}

bool pass_as_argument(Listing *listing, uint32_t index, uint32_t variant) {
  Arena *arena = listing->lexicon->arena;
  Line *line = &listing->lines.at[index];
  if (variant || line->op != BRIL_CONST || line->literal.kind == LITERAL_CHAR) return false;
  Line *header = &listing->lines.at[listing_function_at(listing, index).begin];
  if (header->name != listing->lexicon->main) return false;
  Parameter *params = NEW_ARRAY(arena, Parameter, header->arg_count + 1);
  for (uint32_t i = 0; i < header->arg_count; i++) params[i] = header->params[i];
  params[header->arg_count++] = (Parameter){line->name, line->type};
  header->params = params;

  Out value = out_to_memory(arena);
  literal_write(&value, line->literal);
  Arguments arguments = {0};
  FOR_EACH(const char *, old, listing->arguments) vec_push(arena, &arguments, *old);
  vec_push(arena, &arguments, arena_copy_str(arena, out_text(&value)).at);
  listing->arguments = arguments;
  line->op = LINE_GONE;
  return true;
}

typedef struct {
  Lexicon *lexicon;
  Spelling *renamed; // by spelling
  VEC(Line) lines;
} Inlining;

static Spelling fresh_name(Lexicon *lexicon, Spelling stem) {
  Out text = out_to_memory(lexicon->arena);
  for (uint32_t suffix = 1;; suffix++) {
    out_clear(&text);
    out_printf(&text, "%.*s_%u", STR_ARGS(lexicon->spellings.strings.at[stem]), suffix);
    if (interner_find(&lexicon->spellings, out_text(&text)) == NONE)
      return intern(lexicon->arena, &lexicon->spellings, out_text(&text));
  }
}

static Spelling renamed(Inlining *job, Spelling name) {
  if (name != NONE && job->renamed[name] == NONE)
    job->renamed[name] = fresh_name(job->lexicon, name);
  return name == NONE ? NONE : job->renamed[name];
}

static void add_line(Inlining *job, Line line) { vec_push(job->lexicon->arena, &job->lines, line); }

static void add_copy(Inlining *job, Spelling dest, TypeId type, const Spelling *source) {
  add_line(job, (Line){BRIL_ID, dest, type, NONE, .arg_count = 1, .operands = source});
}

static void add_body(Inlining *job, Listing *listing, const Line *call, LineRange callee) {
  const Line *header = &listing->lines.at[callee.begin];
  Spelling *end = NEW(job->lexicon->arena, Spelling);
  *end = fresh_name(job->lexicon, header->name);
  for (uint32_t i = 0; i < header->arg_count; i++)
    add_copy(job, renamed(job, header->params[i].name), header->params[i].type, &call->operands[i]);
  for (uint32_t at = callee.begin + 1; at < callee.end; at++) {
    Line line = listing->lines.at[at];
    if (line.op == LINE_GONE) continue;
    Spelling *operands = operands_to_edit(listing, &line);
    for (uint32_t i = 0; i < line.arg_count + line.label_count; i++)
      operands[i] = renamed(job, operands[i]);
    line.name = renamed(job, line.name);
    if (line.op == BRIL_RET && line.arg_count) add_copy(job, call->name, call->type, operands);
    if (line.op != BRIL_RET)
      add_line(job, line);
    else if (at + 1 < callee.end)
      add_line(job, (Line){BRIL_JMP, NONE, NONE, NONE, .label_count = 1, .operands = end});
  }
  add_line(job, (Line){BRIL_LABEL, *end, .callee = NONE});
}

// Only where the program is left with fewer calls, so that this comes to an end.
bool inline_call(Listing *listing, uint32_t index, uint32_t variant) {
  const Line *call = &listing->lines.at[index];
  if (variant || call->op != BRIL_CALL) return false;
  LineRange callee = {0};
  uint32_t callers = 0;
  for (uint32_t i = 0; i < listing->lines.count; i++) {
    const Line *line = &listing->lines.at[i];
    callers += line->op == BRIL_CALL && line->callee == call->callee;
    if (line->op == LINE_FUNCTION && line->name == call->callee)
      callee = listing_function_at(listing, i);
  }
  bool is_last_use = callers == 1 && call->callee != listing->lexicon->main;
  for (uint32_t i = callee.begin; i < callee.end; i++)
    if (listing->lines.at[i].op == BRIL_CALL && (!is_last_use || i == index)) return false;

  Lexicon *lexicon = listing->lexicon;
  Inlining job = {lexicon, .renamed = NEW_IDS(lexicon->arena, lexicon->spellings.strings.count)};
  for (uint32_t i = 0; i < listing->lines.count; i++) {
    if (i == index)
      add_body(&job, listing, call, callee);
    else if (!is_last_use || i < callee.begin || i >= callee.end)
      add_line(&job, listing->lines.at[i]);
  }
  listing->lines.at = job.lines.at;
  listing->lines.count = job.lines.count;
  listing->lines.capacity = job.lines.capacity;
  return true;
}
