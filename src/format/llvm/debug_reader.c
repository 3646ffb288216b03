#include "format/llvm/debug_reader.h"
#include "format/llvm/metadata.h"
#include "ir/value.h"
#include "support/utf8.h"

static Scanner scanner_at(const Module *module, uint32_t offset) {
  return ll_scanner((Module *)module, NULL, offset);
}

static uint32_t accept_small_count(Scanner *in) {
  uint64_t count;
  return ll_accept_count(in, &count) && count <= UINT32_MAX ? (uint32_t)count : 0;
}

// Of any node that has a line. One with a file of its own serves as its own scope.
static SourcePosition position_of_node(Scanner node) {
  SourcePosition position = {0};
  if (!ll_follow_node(&node)) return position;
  bool is_location = at_word(&node, "!DILocation");
  if (!is_location) position.scope = offset_of(&node, node.at);
  NodeItems items = ll_node_items(node);
  Scanner item;
  for (uint32_t end; (is_location || !position.line) && ll_next_item(&items, &item, &end);) {
    if (ll_accept_field(&item, STR("line")))
      position.line = accept_small_count(&item);
    else if (ll_accept_field(&item, STR("column")))
      position.column = accept_small_count(&item);
    else if (is_location && ll_accept_field(&item, STR("scope")))
      position.scope = ll_follow_node(&item) ? offset_of(&item, item.at) : 0;
    else if (ll_accept_field(&item, STR("inlinedAt")))
      position.inlined = *item.at == '!';
  }
  return position.scope ? position : (SourcePosition){0};
}

// A function's attachments are the last thing before its body.
static SourcePosition of_function(const Function *fn) {
  const Definition *definition = fn->syntax;
  if (!definition || fn->origin == NONE) return (SourcePosition){0};
  Scanner in = scanner_at(fn->module, fn->origin);
  for (const char *end = in.text + definition->body.begin; in.at < end;) {
    const char *mark = memchr(in.at, '!', (size_t)(end - in.at));
    if (!mark) break;
    in.at = mark;
    if (accept_word(&in, "!dbg")) return position_of_node(in);
    in.at++;
  }
  return (SourcePosition){0};
}

static const NewNode *new_node(const Function *fn, uint32_t index) {
  return index == NONE ? NULL : &((const Definition *)fn->syntax)->new_nodes.at[index];
}

static SourcePosition position_of_new_node(const Module *module, const NewNode *node) {
  if (!node) return (SourcePosition){0};
  SourcePosition position = position_of_node(scanner_at(module, node->source));
  position.inlined |= node->links[0] != NONE;
  return position;
}

static SourcePosition of_inst(const Function *fn, const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  if (syntax->marks & MARK_INLINED)
    return position_of_new_node(fn->module, new_node(fn, syntax_inlined(syntax)->location));
  if (syntax->attachments.begin == syntax->attachments.end) return (SourcePosition){0};
  Scanner in = scanner_at(fn->module, syntax->attachments.begin);
  bool found = is_debug_record(syntax) || ll_find_attachment(&in, syntax, "!dbg");
  return found ? position_of_node(in) : (SourcePosition){0};
}

// The first location in a loop's node is where it starts.
static SourcePosition of_loop(const Function *fn, const Inst *latch) {
  const InstSyntax *syntax = latch->syntax;
  if (syntax->marks & MARK_INLINED) {
    const NewNode *loop = new_node(fn, syntax_inlined(syntax)->loop);
    return position_of_new_node(fn->module, loop ? new_node(fn, loop->links[0]) : NULL);
  }
  Scanner in = {.module = fn->module}, item;
  if (syntax->attachments.begin == syntax->attachments.end ||
      !ll_find_attachment(&in, syntax, "!llvm.loop") || !ll_follow_node(&in))
    return (SourcePosition){0};
  NodeItems items = ll_node_items(in);
  for (uint32_t end; ll_next_item(&items, &item, &end);)
    if (ll_follow_node(&item) && at_word(&item, "!DILocation")) return position_of_node(item);
  return (SourcePosition){0};
}

static bool is_utf8(Str text) {
  for (size_t at = 0, size; at < text.length; at += size)
    if (!(size = utf8_decode((Str){text.at + at, text.length - at}, &(uint32_t){0}))) return false;
  return true;
}

// What is not UTF-8 once decoded stays as LLVM wrote it.
static Str string_at(Arena *arena, Scanner in) {
  if (*in.at != '"') return STR("");
  Str written = ll_scan_string(&in);
  if (!memchr(written.at, '\\', written.length)) return written;
  char *bytes = NEW_ARRAY(arena, char, written.length), *end = bytes;
  for (const char *at = written.at; at < written.at + written.length;)
    *end++ = (char)ll_next_string_byte(&at);
  return is_utf8(str_between(bytes, end)) ? str_between(bytes, end) : written;
}

static uint32_t file_key(const Module *module, uint32_t scope) {
  Scanner in = scanner_at(module, scope);
  return ll_find_field(&in, STR("file")) && ll_follow_node(&in) ? offset_of(&in, in.at) : NONE;
}

static SourceFile file(Arena *arena, const Module *module, uint32_t key) {
  if (key == NONE) return (SourceFile){STR("<unknown>"), STR("")};
  SourceFile found = {STR(""), STR("")};
  NodeItems items = ll_node_items(scanner_at(module, key));
  Scanner item;
  for (uint32_t end;
       !(found.name.length && found.directory.length) && ll_next_item(&items, &item, &end);) {
    if (ll_accept_field(&item, STR("filename")))
      found.name = string_at(arena, item);
    else if (ll_accept_field(&item, STR("directory")))
      found.directory = string_at(arena, item);
  }
  return found;
}

static bool is_const_type(Scanner type) {
  return ll_follow_node(&type) && at_word(&type, "!DIDerivedType") &&
         ll_find_field(&type, STR("tag")) && at_word(&type, "DW_TAG_const_type");
}

static bool to_next_argument(Scanner *in) {
  if (!accept(in, ',')) return false;
  accept_word(in, "metadata");
  return *in->at == '!';
}

static bool is_empty_expression(Scanner in) {
  return ll_follow_node(&in) && accept_word(&in, "!DIExpression") && accept(&in, '(') &&
         *in.at == ')';
}

// Rustc keeps a variable in an SSA value of its name, and copies it to such a slot for debuggers.
static bool is_debug_spill(const Function *fn, ValueId slot) {
  NameId name = value_at(fn, slot)->name;
  return name != NONE && str_contains(name_text(fn, name), STR(".dbg.spill"));
}

static SourceVariable variable(Arena *arena, const Function *fn, const Inst *record) {
  const InstSyntax *syntax = record->syntax;
  SourceVariable found = {.is_address = record->op == OP_DEBUG_DECLARE};
  if (!syntax || (syntax->op != OP_DEBUG_DECLARE && syntax->op != OP_DEBUG_VALUE) ||
      !(syntax->marks & MARK_TEMPLATE) || syntax_template(syntax)->hole_count != 1 ||
      record->detail || is_debug_spill(fn, inst_arg(record, 0)))
    return found;
  Hole operand = syntax_template(syntax)->holes[0];
  Scanner in = scanner_at(fn->module, operand.begin + operand.length), item;
  if (!to_next_argument(&in)) return found;
  Scanner node = in;
  skip_metadata(&in);
  if (!to_next_argument(&in) || !is_empty_expression(in) || !ll_follow_node(&node)) return found;
  found.position.scope = offset_of(&node, node.at);
  NodeItems items = ll_node_items(node);
  for (uint32_t end; ll_next_item(&items, &item, &end);) {
    if (ll_accept_field(&item, STR("name")))
      found.name = string_at(arena, item);
    else if (ll_accept_field(&item, STR("line")))
      found.position.line = accept_small_count(&item);
    else if (ll_accept_field(&item, STR("type")))
      found.is_const = is_const_type(item);
    else if (ll_accept_field(&item, STR("flags")))
      found.artificial = str_contains(str_between(item.at, in.text + end), STR("DIFlagArtificial"));
  }
  return found;
}

const DebugReader ll_debug_reader = {of_function, of_inst, of_loop, file_key, file, variable};
