#include "format/llvm/metadata.h"

bool ll_accept_count(Scanner *in, uint64_t *count) {
  enum { MOST_DIGITS = 18 };
  const char *at = in->at;
  uint64_t number = 0;
  for (; is_digit(*at); at++) number = number * 10 + (uint64_t)(*at - '0');
  if (at == in->at || at - in->at > MOST_DIGITS) return false;
  advance(in, at);
  *count = number;
  return true;
}

bool ll_follow_node(Scanner *in) {
  const IdVec *nodes = &((const ModuleSyntax *)in->module->syntax)->metadata;
  if (*in->at != '!') return false;
  if (!is_digit(in->at[1])) return true;
  in->at++;
  uint64_t number;
  if (!ll_accept_count(in, &number) || number >= nodes->count || !nodes->at[number]) return false;
  in->at = in->text + nodes->at[number];
  return true;
}

bool ll_find_attachment(Scanner *in, const InstSyntax *syntax, const char *name) {
  *in = ll_scanner(in->module, NULL, syntax->attachments.begin);
  for (bool found; offset_of(in, in->at) < syntax->attachments.end; skip_metadata(in)) {
    expect(in, ',');
    found = at_word(in, name);
    ll_skip_atom(in);
    if (found) return true;
  }
  return false;
}

NodeItems ll_node_items(Scanner node) {
  advance(&node, name_end(node.at + 1));
  NodeItems items = {node, node.last_end[-1] == '!' ? '{' : '('};
  if (!accept(&items.in, items.open)) items.in.at = node.end;
  return items;
}

// Most items are words, like `scope: !12`, and need not be taken token by token.
static bool skip_plain_item(Scanner *in, char close) {
  const char *end = name_end(in->at);
  if (*end == ':') end += 1 + (end[1] == ' ');
  const char *value = end + (*end == '!');
  end = name_end(value);
  if (end == value || (*end != ',' && *end != close)) return false;
  in->at = in->last_end = end;
  return true;
}

bool ll_next_item(NodeItems *items, Scanner *item, uint32_t *end) {
  Scanner *in = &items->in;
  char close = items->open == '(' ? ')' : '}';
  while (accept(in, ',')) continue;
  *item = *in;
  if (in->at < in->end && skip_plain_item(in, close)) {
    *end = offset_of(in, in->last_end);
    return true;
  }
  // Parentheses in a tuple need not match, so they only hide commas.
  for (size_t depth = 0, parentheses = 0; in->at < in->end; ll_skip_unchecked(in)) {
    char next = *in->at;
    if (!depth && (next == close || (next == ',' && !parentheses))) break;
    depth = depth + (next == items->open) - (next == close);
    parentheses = parentheses + (next == '(') - (next == ')' && parentheses);
  }
  *end = offset_of(in, in->last_end);
  return in->at != item->at;
}

bool ll_find_field(Scanner *node, Str name) {
  NodeItems items = ll_node_items(*node);
  for (uint32_t end; items.open == '(' && ll_next_item(&items, node, &end);)
    if (ll_accept_field(node, name)) return true;
  return false;
}
