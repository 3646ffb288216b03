// Each location of an inlined body gets a copy whose chain of `inlinedAt` ends at the call. The
// copies are kept as references to the text of the source, and written after the last line.
#include "format/llvm/write/inlined.h"
#include "format/llvm/metadata.h"
#include "format/llvm/read/reader.h"

// A longer chain loses its outer links, or the copies would grow with the square of its length.
enum { LONGEST_CHAIN = 64 };

// NONE, the offset of a node in the source, or the index of a new one with this bit.
typedef uint32_t NodeRef;
#define NEW_NODE 0x80000000U

typedef struct {
  Module *module;
  const NewNodes *from; // those that the references at hand index: the caller's or the callee's
  NewNodes *to;
  Arena *lasting, *scratch;
  uint32_t site;     // the distinct copy of the call's location; NONE if it has none
  uint32_t fallback; // a plain copy of it, for code that has no location of its own
  HashIndex copies;  // of the new nodes for this call, by their originals
} Relocator;

static NodeRef new_ref(uint32_t index) { return index | NEW_NODE; } // NONE stays NONE

static const NewNode *new_node_at(const Relocator *x, NodeRef ref) {
  return ref & NEW_NODE ? &x->from->at[ref & ~NEW_NODE] : NULL;
}

static NodeRef location_at(Scanner in) {
  return ll_follow_node(&in) && at_word(&in, "!DILocation") ? offset_of(&in, in.at) : NONE;
}

static NodeRef location_of(const Relocator *x, const InstSyntax *syntax) {
  if (!syntax) return NONE;
  if (syntax->marks & MARK_INLINED) return new_ref(syntax_inlined(syntax)->location);
  Scanner in = ll_scanner(x->module, NULL, syntax->attachments.begin);
  return is_debug_record(syntax) || ll_find_attachment(&in, syntax, "!dbg") ? location_at(in)
                                                                            : NONE;
}

static NodeRef loop_of(const Relocator *x, const InstSyntax *syntax) {
  if (!syntax || !opcode_is(syntax->op, TRAIT_TERMINATOR)) return NONE;
  if (syntax->marks & MARK_INLINED) return new_ref(syntax_inlined(syntax)->loop);
  Scanner in = {.module = x->module};
  return ll_find_attachment(&in, syntax, "!llvm.loop") && ll_follow_node(&in) && in.at[1] == '{'
             ? offset_of(&in, in.at)
             : NONE;
}

static NodeRef inlined_at(const Relocator *x, NodeRef location) {
  const NewNode *node = new_node_at(x, location);
  if (node && node->links[0] != NONE) return new_ref(node->links[0]);
  Scanner in = ll_scanner(x->module, NULL, node ? node->source : location);
  return ll_find_field(&in, STR("inlinedAt")) ? location_at(in) : NONE;
}

static uint32_t add_copy(Relocator *x, NodeRef original, NewNodeKind kind, uint32_t link) {
  const NewNode *model = new_node_at(x, original);
  NewNode copy = {original, model ? model->source : original, {link, NONE}, kind, false};
  vec_push(x->lasting, x->to, copy);
  return x->to->count - 1;
}

// The same place, wherever that has been inlined already.
static uint32_t copy_in_place(Relocator *x, NodeRef location, NewNodeKind kind) {
  if (location == NONE) return NONE;
  const NewNode *model = new_node_at(x, location);
  return add_copy(x, location, kind, model ? model->links[0] : NONE);
}

typedef struct {
  const NewNodes *nodes;
  NodeRef original;
} CopyKey;

static bool is_copy(const void *key, uint32_t index) {
  const CopyKey *wanted = key;
  return wanted->nodes->at[index].original == wanted->original;
}

static uint32_t known_copy(const Relocator *x, NodeRef original) {
  return hash_find(&x->copies, (uint32_t)hash_mix(0, original), is_copy,
                   &(CopyKey){x->to, original});
}

static uint32_t remember_copy(Relocator *x, NodeRef original, NewNodeKind kind, uint32_t link) {
  uint32_t index = add_copy(x, original, kind, link);
  return *hash_entry(x->scratch, &x->copies, (uint32_t)hash_mix(0, original), is_copy,
                     &(CopyKey){x->to, original}) = index;
}

static uint32_t relocate(Relocator *x, NodeRef location) {
  if (location == NONE || x->site == NONE) return NONE;
  NodeRef chain[LONGEST_CHAIN];
  uint32_t length = 0, outer = NONE;
  while (location != NONE && length < LONGEST_CHAIN && (outer = known_copy(x, location)) == NONE) {
    chain[length++] = location;
    location = inlined_at(x, location);
  }
  if (outer == NONE) outer = x->site;
  while (length--) outer = remember_copy(x, chain[length], length ? NEW_SITE : NEW_LOCATION, outer);
  return outer;
}

// One that is written in place may lack its closing bracket.
static NodeRef loop_bound(Scanner item) { return is_digit(item.at[1]) ? location_at(item) : NONE; }

// A loop's node holds the locations of its start and its end.
static uint32_t relocate_loop(Relocator *x, NodeRef loop) {
  uint32_t index = loop != NONE ? known_copy(x, loop) : NONE;
  if (loop == NONE || index != NONE) return index;
  NodeRef bounds[2] = {NONE, NONE};
  const NewNode *model = new_node_at(x, loop);
  if (model) {
    for (unsigned i = 0; i < 2; i++) bounds[i] = new_ref(model->links[i]);
  } else {
    NodeItems items = ll_node_items(ll_scanner(x->module, NULL, loop));
    Scanner item;
    for (uint32_t end; bounds[1] == NONE && ll_next_item(&items, &item, &end);)
      bounds[bounds[0] != NONE] = loop_bound(item);
  }
  uint32_t start = relocate(x, bounds[0]), end = relocate(x, bounds[1]);
  index = remember_copy(x, loop, NEW_LOOP, start);
  x->to->at[index].links[1] = end;
  return index;
}

static const InstSyntax *with_nodes(Arena *arena, const InstSyntax *syntax, Inlined nodes) {
  static const InstSyntax nothing = {.op = OP_REMOVED};
  if (!syntax) syntax = &nothing;
  size_t size = syntax_size(
      syntax->marks, syntax->marks & MARK_TEMPLATE ? syntax_template(syntax)->hole_count : 0);
  Inlined *record = arena_alloc(arena, sizeof nodes + size);
  *record = nodes;
  InstSyntax *copy = memcpy(record + 1, syntax, size);
  copy->marks |= MARK_INLINED;
  return copy;
}

static Definition *definition_of(const Function *fn) { return (Definition *)fn->syntax; }

void ll_note_inlined(Function *caller, Arena *lasting, Arena *scratch, InstId call, InstId first) {
  Module *module = caller->module;
  const ModuleSyntax *syntax = module->syntax;
  const Function *callee = inst_callee(caller, inst_at(caller, call))->body;
  if (!caller->syntax || !callee->syntax) return;
  NewNodes *own = &definition_of(caller)->new_nodes;
  Relocator x = {.module = module, .from = own, .to = own, .lasting = lasting, .scratch = scratch};
  bool has_locations = syntax->outline->entities.at[callee->symbol].has_locations;
  NodeRef place = location_of(&x, inst_at(caller, call)->syntax);
  if (place == NONE && !has_locations && !definition_of(callee)->new_nodes.count) return;
  bool is_hidden = entity_of(caller)->attributes.flags & ATTR_HIDES_INLINING;
  x.site = is_hidden ? NONE : copy_in_place(&x, place, NEW_SITE);
  x.fallback = has_locations && !is_hidden ? NONE : copy_in_place(&x, place, NEW_LOCATION);
  x.from = &definition_of(callee)->new_nodes;
  for (InstId id = first; id < caller->insts.count; id++) {
    Inst *inst = inst_at(caller, id);
    uint32_t location = relocate(&x, location_of(&x, inst->syntax));
    if (location == NONE && inst_is(inst, TRAIT_DEBUG)) {
      inst_remove(caller, id);
      continue;
    }
    if (location == NONE && inst->op != OP_ALLOCA) location = x.fallback;
    if (inst->syntax || location != NONE)
      inst->syntax = with_nodes(lasting, inst->syntax,
                                (Inlined){location, relocate_loop(&x, loop_of(&x, inst->syntax))});
  }
}

void ll_number_new_nodes(Module *module) {
  ModuleSyntax *syntax = module->syntax;
  uint32_t number = syntax->metadata.count;
  FOR_EACH(Definition, definition, syntax->definitions) {
    if (symbol_at(module, definition->symbol)->flags & SYMBOL_REMOVED)
      definition->new_nodes.count = 0;
    definition->first_node = number;
    number += definition->new_nodes.count;
  }
}

static void write_reference(Writer *w, const Definition *owner, uint32_t index) {
  out_char(w->out, '!');
  out_u64(w->out, (uint64_t)owner->first_node + index);
}

void ll_write_new_node(Writer *w, uint32_t index) {
  const Definition *owner = definition_of(w->fn);
  if (!w->showing) owner->new_nodes.at[index].is_used = true;
  write_reference(w, owner, index);
}

static void write_location(Writer *w, const Definition *owner, const NewNode *node) {
  NodeItems items = ll_node_items(writer_scanner(w, node->source));
  Scanner item;
  Str separator = STR("");
  PUT(w, "!DILocation(");
  for (uint32_t end; ll_next_item(&items, &item, &end);) {
    Span field = {offset_of(&item, item.at), end};
    if (node->links[0] != NONE && ll_accept_field(&item, STR("inlinedAt"))) continue;
    out_str(w->out, separator);
    write_source(w, field);
    separator = STR(", ");
  }
  if (node->links[0] != NONE) {
    out_str(w->out, separator);
    PUT(w, "inlinedAt: ");
    write_reference(w, owner, node->links[0]);
  }
  out_char(w->out, ')');
}

// It names itself first.
static void write_loop(Writer *w, const Definition *owner, const NewNode *node, uint32_t index) {
  PUT(w, "!{");
  write_reference(w, owner, index);
  for (unsigned i = 0; i < 2 && node->links[i] != NONE; i++) {
    PUT(w, ", ");
    write_reference(w, owner, node->links[i]);
  }
  NodeItems items = ll_node_items(writer_scanner(w, node->source));
  Scanner item;
  for (uint32_t end, position = 0; ll_next_item(&items, &item, &end); position++) {
    if (!position || location_at(item) != NONE) continue;
    PUT(w, ", ");
    write_source(w, (Span){offset_of(&item, item.at), end});
  }
  out_char(w->out, '}');
}

static void define_nodes(void *model, uint32_t item, Worker *worker) {
  Writer copy = *(const Writer *)model, *w = &copy;
  w->out = worker->out;
  const Definition *owner = &((const ModuleSyntax *)w->module->syntax)->definitions.at[item];
  NewNode *nodes = owner->new_nodes.at;
  // A node is newer than those that it links to.
  for (uint32_t index = owner->new_nodes.count; index--;)
    for (unsigned i = 0; i < 2; i++)
      if (nodes[index].is_used && nodes[index].links[i] != NONE)
        nodes[nodes[index].links[i]].is_used = true;
  for (uint32_t index = 0; index < owner->new_nodes.count; index++) {
    if (!nodes[index].is_used) continue;
    write_reference(w, owner, index);
    out_str(w->out, nodes[index].kind == NEW_LOCATION ? STR(" = ") : STR(" = distinct "));
    if (nodes[index].kind == NEW_LOOP)
      write_loop(w, owner, &nodes[index], index);
    else
      write_location(w, owner, &nodes[index]);
    out_char(w->out, '\n');
  }
}

void ll_define_new_nodes(Writer *w) {
  const ModuleSyntax *syntax = w->module->syntax;
  size_t count = 0;
  FOR_EACH(const Definition, definition, syntax->definitions) count += definition->new_nodes.count;
  if (!count) return;
  out_char(w->out, '\n');
  parallel_write(w->out, syntax->definitions.count, count, define_nodes, w);
}
