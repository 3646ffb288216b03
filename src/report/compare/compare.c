// Our answer is the report's own JSON, read back, so that the two cannot drift apart.
#include "report/compare/compare.h"
#include "graph/order.h"
#include "ir/function_names.h"
#include "report/compare/difference.h"

// The outcome of comparing one function. Only the first difference is written.
typedef struct {
  const Subject *subject;
  Out first;
  size_t differences, sets;
  bool folds; // their answer does, though it was taken not to
} Tally;

static Str our_block_name(const Subject *subject, Str name) {
  Node node = subject_node(subject, name);
  return node == NONE || node == NODE_ENTRY ? name : subject_name(subject, node);
}

static bool holds_blocks(Str key) {
  static const char *const keys[] = {"succs",   "preds",         "idom",   "frontier", "dominators",
                                     "ipdom",   "tied",          "header", "parent",   "entries",
                                     "latches", "controlled_by", "exits",  "blocks"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (str_equal(key, str_of(keys[i]))) return true;
  return false;
}

// With any block in it under our name.
static Str in_our_terms(const Subject *subject, Str key, Str member) {
  if (holds_blocks(key)) return our_block_name(subject, member);
  const char *at =
      subject->kind == SL_REPORT_REACHING ? memrchr(member.at, '@', member.length) : NULL;
  if (!at) return member;
  Out text = out_to_memory(subject->arena);
  out_str(&text, str_between(member.at, at + 1));
  out_str(&text, our_block_name(subject, str_between(at + 1, member.at + member.length)));
  return out_text(&text);
}

// Counts a difference. Returns where to describe it, after its place, or null if it is not the
// first.
static Out *differ(Tally *tally, const AnswerRow *row) {
  if (tally->differences++) return NULL;
  NameBuffer buffer;
  Str name = source_name(&buffer, function_name(tally->subject->cfg.fn), NAME_QUALIFIED);
  out_printf(&tally->first, "%s%.*s", name.at == buffer.text ? "" : "@", STR_ARGS(name));
  if (row->kind != ROW_FUNCTION)
    out_printf(&tally->first, ", %s %.*s", row->kind == ROW_LOOP ? "loop" : "block",
               STR_ARGS(row->name));
  out_cstr(&tally->first, ": ");
  return &tally->first;
}

static void write_set(Out *out, const char *label, const AnswerField *field) {
  enum { MOST_SHOWN = 20 };
  out_cstr(out, label);
  for (uint32_t i = 0; i < MIN(field->members.count, MOST_SHOWN); i++)
    out_printf(out, "%s%.*s", i ? ", " : "", STR_ARGS(field->members.at[i]));
  out_cstr(out, !field->members.count               ? "-\n"
                : field->members.count > MOST_SHOWN ? ", ...\n"
                                                    : "\n");
}

static void compare_sets(Tally *tally, const AnswerRow *row, const AnswerField *theirs,
                         const AnswerField *ours) {
  const Subject *subject = tally->subject;
  Interner all = {0};
  FOR_EACH(const Str, member, ours->members) intern(subject->arena, &all, *member);
  uint32_t our_count = all.strings.count;
  BitWord *is_theirs = bitset_new(subject->arena, (size_t)our_count + theirs->members.count);
  FOR_EACH(const Str, member, theirs->members)
    bitset_add(is_theirs, intern(subject->arena, &all, in_our_terms(subject, ours->key, *member)));
  tally->sets++;
  // What they have wrongly is the easier to explain.
  uint32_t id = all.strings.count > our_count ? our_count : 0;
  while (id < our_count && bitset_has(is_theirs, id)) id++;
  Out *out = id < all.strings.count ? differ(tally, row) : NULL;
  if (!out) return;
  Difference difference = {row->kind == ROW_BLOCK ? subject_node(subject, row->name) : NONE,
                           ours->key, all.strings.at[id], id < our_count};
  out_printf(out, "`%.*s` %s %.*s\n", STR_ARGS(ours->key),
             difference.is_ours ? "lacks" : "should not have", STR_ARGS(difference.member));
  write_set(out, "  yours   ", theirs);
  write_set(out, "  Sluice  ", ours);
  if (difference.node != NONE) explain_difference(out, subject, difference);
}

// The index of our row for theirs, or NONE.
static uint32_t matching_row(const Subject *subject, const AnswerRow *row,
                             const uint32_t *loop_rows) {
  if (row->kind == ROW_FUNCTION) return subject->ours->rows.count - 1;
  Node node = subject_node(subject, row->name);
  if (node == NONE || node == NODE_ENTRY || subject->kind == SL_REPORT_CALLS) return NONE;
  return row->kind == ROW_LOOP ? loop_rows[node] : node - NODE_FIRST_BLOCK;
}

static bool is_about_places(Str key) {
  return str_equal(key, STR("file")) || str_equal(key, STR("line")) ||
         str_starts_with(key, STR("source_name"));
}

// They may leave out a field, a block that cannot be reached, or all of the loops.
static Tally compare_function(const Subject *subject, const FunctionAnswer *theirs) {
  const FunctionAnswer *ours = subject->ours;
  Tally tally = {subject, .first = out_to_memory(subject->arena)};
  uint32_t *loop_rows = NEW_IDS(subject->arena, subject->cfg.graph.node_count);
  for (uint32_t i = 0; i < ours->rows.count; i++)
    if (ours->rows.at[i].kind == ROW_LOOP)
      loop_rows[subject_node(subject, ours->rows.at[i].name)] = i;
  BitWord *is_answered = bitset_new(subject->arena, ours->rows.count);
  bool has_kind[ROW_FUNCTION + 1] = {0};
  FOR_EACH(const AnswerRow, row, theirs->rows) {
    uint32_t index = matching_row(subject, row, loop_rows);
    has_kind[row->kind] = true;
    Out *out = index == NONE && subject->kind != SL_REPORT_CALLS ? differ(&tally, row) : NULL;
    if (out) out_cstr(out, "the function has no such thing\n");
    if (index == NONE) continue;
    bitset_add(is_answered, index);
    FOR_EACH(const AnswerField, field, row->fields) {
      const AnswerField *own = row_field(&ours->rows.at[index], field->key);
      if (own && !is_about_places(field->key)) compare_sets(&tally, row, field, own);
    }
  }
  for (uint32_t i = 0; i < ours->rows.count; i++) {
    const AnswerRow *row = &ours->rows.at[i];
    bool is_needed = row->kind == ROW_LOOP
                         ? has_kind[ROW_LOOP]
                         : row->kind == ROW_BLOCK &&
                               !(has_kind[ROW_LOOP] && !has_kind[ROW_BLOCK]) &&
                               bitset_has(subject->reachable, i + NODE_FIRST_BLOCK);
    Out *out = is_needed && !bitset_has(is_answered, i) ? differ(&tally, row) : NULL;
    if (out) out_cstr(out, "your answer leaves it out\n");
  }
  return tally;
}

typedef struct {
  Out *out;
  Arena *arena, *scratch;
  const Module *module;
  sl_report kind;
  const sl_report_options *options;
  Source *source;
  Answer ours, theirs;
  Interner their_names; // of functions
  IdVec their_indices;  // for each of those
  bool omits_folding;
} Comparison;

static Subject subject_make(const Comparison *comparison, const Function *fn,
                            const FunctionAnswer *ours) {
  Arena *arena = comparison->arena;
  sl_names names = comparison->options->names;
  if (names == SL_NAMES_SOURCE ||
      (names == SL_NAMES_AUTO && comparison->kind > SL_REPORT_STRUCTURE))
    fn = function_with_source_names(arena, fn, source_variables(arena, fn));
  Subject subject = {arena, comparison->scratch, comparison->kind,
                     shown_cfg_build(arena, comparison->scratch, fn, out_str), .ours = ours};
  subject.reachable = bitset_new(arena, subject.cfg.graph.node_count);
  graph_flood(comparison->scratch, subject.cfg.graph.succs, subject.cfg.graph.entries,
              subject.reachable);
  subject_name_blocks(&subject);
  return subject;
}

// The course's tools name no function. They write about each in turn: `*next` is where they are.
static FunctionAnswer their_answer(const Comparison *comparison, const Subject *subject,
                                   DomLists lists, uint32_t *next) {
  const Answer *theirs = &comparison->theirs;
  if (theirs->form == FORM_DF_PY) {
    const FunctionAnswer *all = &theirs->functions.at[0];
    uint32_t count = MIN(subject->cfg.return_node - NODE_FIRST_BLOCK, all->rows.count - *next);
    *next += count;
    return from_df_py(subject, all->rows.at + *next - count, count);
  }
  uint32_t index = theirs->form == FORM_DOM_PY
                       ? (*next)++
                       : interner_find(&comparison->their_names, subject->ours->name);
  if (theirs->form == FORM_SLUICE && index != NONE) index = comparison->their_indices.at[index];
  if (index >= theirs->functions.count) return (FunctionAnswer){0};
  const FunctionAnswer *answer = &theirs->functions.at[index];
  return theirs->form == FORM_DOM_PY ? from_dom_py(subject, answer, lists) : *answer;
}

static Tally compare_all(const Comparison *comparison, DomLists lists) {
  const Answer *theirs = &comparison->theirs;
  Tally total = {.first = out_to_memory(comparison->arena)};
  uint32_t next = 0;
  FOR_EACH(const FunctionAnswer, ours, comparison->ours.functions) {
    const Function *fn =
        symbol_at(comparison->module, interner_find(&comparison->module->symbol_names, ours->name))
            ->body;
    Subject subject = subject_make(comparison, fn, ours);
    FunctionAnswer answer = their_answer(comparison, &subject, lists, &next);
    if (!function_is_chosen(fn, comparison->options->function)) continue;
    if (comparison->omits_folding) subject.ours = without_folding(&subject, &answer, &total.folds);
    Tally tally = {&subject, .first = out_to_memory(comparison->arena)};
    if (answer.rows.count)
      tally = compare_function(&subject, &answer);
    else
      out_cstr(differ(&tally, &vec_last(&ours->rows)), "your answer leaves this function out\n");
    if (!total.differences) total.first = tally.first;
    total.differences += tally.differences;
    total.sets += tally.sets;
  }
  uint32_t count =
      theirs->form == FORM_DF_PY ? theirs->functions.at[0].rows.count : theirs->functions.count;
  if (theirs->form == FORM_SLUICE) next = comparison->ours.functions.count;
  if (count > next && !comparison->options->function && !total.differences++)
    out_cstr(&total.first, "your answer goes on after the last function\n");
  return total;
}

static void check_form(const Comparison *comparison) {
  AnswerForm form = comparison->theirs.form;
  if (form == FORM_SLUICE ||
      (form == FORM_DOM_PY ? comparison->kind == SL_REPORT_DOM : report_has_sets(comparison->kind)))
    return;
  fail_at(comparison->arena->context, SL_ERROR_ARGUMENT,
          (Location){.file = comparison->source->name}, "%s",
          form == FORM_DOM_PY
              ? "this has no \"functions\", and so is read as from dom.py, which goes with "
                "`analyze dom`"
              : "this is as from df.py, which goes with `analyze live`, `reaching` or `constants`");
}

static Answer our_answer(const Comparison *comparison, Source *source) {
  sl_report_options options = {.json = true,
                               .sets =
                                   comparison->kind == SL_REPORT_DOM || comparison->options->sets,
                               .shadows = comparison->options->shadows,
                               .names = comparison->options->names};
  if (comparison->theirs.form == FORM_SLUICE) options.function = comparison->options->function;
  Out json = out_to_memory(comparison->arena);
  report_write(&json, (ModuleSpan){&comparison->module, 1}, comparison->kind, &options);
  source_load_text(source, "", out_text(&json));
  return answer_read(comparison->arena, source);
}

static bool judge(Comparison *comparison, Source *our_source) {
  static const char *const meanings[] = {", read as dominators,", ", read as frontiers,",
                                         ", read as a dominator tree,"};
  Answer *theirs = &comparison->theirs;
  *theirs = answer_read(comparison->arena, comparison->source);
  check_form(comparison);
  for (uint32_t i = 0; i < theirs->functions.count; i++)
    if (intern(comparison->arena, &comparison->their_names, theirs->functions.at[i].name) ==
        comparison->their_indices.count)
      vec_push(comparison->arena, &comparison->their_indices, i);
  comparison->ours = our_answer(comparison, our_source);
  DomLists meant = 0;
  Tally best = compare_all(comparison, meant);
  for (DomLists lists = 1; theirs->form == FORM_DOM_PY && lists < LISTS_KINDS && best.differences;
       lists++) {
    Tally tally = compare_all(comparison, lists);
    if (tally.differences >= best.differences) continue;
    best = tally;
    meant = lists;
  }
  const char *meaning = theirs->form == FORM_DOM_PY ? meanings[meant] : "";
  comparison->omits_folding = theirs->form == FORM_DF_PY && comparison->kind == SL_REPORT_CONSTANTS;
  if (comparison->omits_folding && best.differences) {
    Tally tally = compare_all(comparison, meant);
    if (!tally.folds && tally.differences < best.differences) {
      best = tally;
      meaning = ", read as one that folds nothing,";
    }
  }
  if (!best.differences && !best.sets && comparison->ours.functions.count)
    fail_at(comparison->arena->context, SL_ERROR_ARGUMENT,
            (Location){.file = comparison->source->name},
            "this has none of the fields of that analysis");
  Out *out = comparison->out;
  for (Str rest = out_text(&best.first); rest.length;) {
    const char *end = memchr(rest.at, '\n', rest.length);
    printable_string(out, str_between(rest.at, end));
    out_char(out, '\n');
    rest = str_between(end + 1, rest.at + rest.length);
  }
  if (best.differences)
    out_printf(out, "The answer%s has %zu difference%s in all.\n", meaning, best.differences,
               best.differences == 1 ? "" : "s");
  else
    out_printf(out, "The answer%s agrees, in all of its %zu results.\n", meaning, best.sets);
  return !best.differences;
}

bool compare_answer(Out *out, const Module *module, sl_report kind,
                    const sl_report_options *options, const char *name, const Str *text) {
  Source theirs, ours;
  source_init(&theirs, module->context);
  source_init(&ours, module->context);
  volatile bool agrees = false;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    if (text)
      source_load_text(&theirs, name, *text);
    else
      source_load_file(&theirs, name);
    agrees = judge(
        &(Comparison){out, out->arena, &trap.scratch, module, kind, options, .source = &theirs},
        &ours);
  }
  source_free(&theirs);
  source_free(&ours);
  trap_propagate(&trap);
  return agrees;
}
