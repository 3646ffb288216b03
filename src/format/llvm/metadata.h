// Looking inside metadata nodes. The reader knows only that their brackets match, so nothing here
// fails: what does not look as it should is not found.
#ifndef FORMAT_LLVM_METADATA_H
#define FORMAT_LLVM_METADATA_H

#include "format/llvm/scan.h"
#include "format/llvm/syntax.h"

// Moves from a reference such as `!12` to the node itself. A node written in place stays.
bool ll_follow_node(Scanner *in);
bool ll_accept_count(Scanner *in, uint64_t *count);

// Moves to what an instruction has attached under this name, such as "!dbg". Of `in`, only the
// module need be set.
bool ll_find_attachment(Scanner *in, const InstSyntax *syntax, const char *name);

// A walk over what stands between the commas of a node.
typedef struct {
  Scanner in;
  char open;
} NodeItems;

// From the `!` of a node. It has no items unless it is a tuple or like `!DILocation(...)`.
NodeItems ll_node_items(Scanner node);
// `item` stands at its start, and `end` is where it ends.
bool ll_next_item(NodeItems *items, Scanner *item, uint32_t *end);

// Moves past the name of a field, such as `size:`, if that is the one at hand.
static inline bool ll_accept_field(Scanner *item, Str name) {
  if (item->at[name.length] != ':' || memcmp(item->at, name.at, name.length) != 0) return false;
  advance(item, item->at + name.length + 1);
  return true;
}
// Moves from a node to the value of one of its fields.
bool ll_find_field(Scanner *node, Str name);

#endif
