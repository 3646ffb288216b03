// Type-based and scoped alias analysis, on the metadata's own text. Most modules ask about few
// pairs of tags, over and over, so nothing is parsed beforehand and the answers are kept.
//
// A type is `!{name, member, offset, ...}`, and a scalar's only member is its parent. A tag is
// `!{outer type, accessed type, offset}`. What has any other form may alias everything.
#include "format/llvm/metadata.h"
#include "format/llvm/read/annotations.h"
#include "format/llvm/read/reader.h"

enum { DEEPEST_TYPE = 32, MOST_ITEMS = 1024, KEPT_PATHS = 256 };

// Where a node is in the text, or 0.
typedef uint32_t NodeAt;

static NodeItems items_of(const Module *module, NodeAt node) {
  return ll_node_items(ll_scanner((Module *)module, NULL, node));
}

static NodeAt tuple_at(Scanner in) {
  return ll_follow_node(&in) && in.at[1] == '{' ? offset_of(&in, in.at) : 0;
}

static NodeAt next_node(NodeItems *items) {
  Scanner item;
  uint32_t end;
  return ll_next_item(items, &item, &end) ? tuple_at(item) : 0;
}

static bool next_number(NodeItems *items, uint64_t *number) {
  Scanner item;
  uint32_t end;
  return ll_next_item(items, &item, &end) && accept_word(&item, "i64") &&
         ll_accept_count(&item, number);
}

// Empty unless it is a string.
static Str next_name(NodeItems *items) {
  Scanner item;
  uint32_t end;
  if (!ll_next_item(items, &item, &end) || memcmp(item.at, "!\"", 2) != 0) return STR("");
  return str_between(item.at, item.text + end);
}

// LLVM makes one node of those with equal contents, so two with one name may be the same.
typedef struct {
  NodeAt node;
  Str name;
} TypeNode;

// Moves to the member that holds `offset`, and makes that relative to it. The node is 0 past the
// root. False if the type is not understood.
static bool enter_member(const Module *module, TypeNode *type, uint64_t *offset) {
  NodeItems items = items_of(module, type->node);
  type->name = next_name(&items);
  NodeAt found = 0;
  uint64_t start = 0, next = 0;
  for (unsigned count = 0; count < MOST_ITEMS; count++) {
    NodeAt member = next_node(&items);
    if (member && *items.in.at != '}' && !next_number(&items, &next)) return false;
    if (!member && *items.in.at != '}') return false;
    if (!member || (found && next > *offset)) {
      type->node = found;
      *offset -= start;
      return type->name.length && !memchr(type->name.at, '\\', type->name.length);
    }
    found = member;
    start = next;
  }
  return false;
}

// The types that an access goes through, from the outermost to the root, and where it is in each.
typedef struct {
  Str names[DEEPEST_TYPE];
  uint64_t offsets[DEEPEST_TYPE];
  uint32_t count, accessed;
} Path;

static bool trace_tag(const Module *module, uint32_t tag, Path *path) {
  const IdVec *nodes = &((const ModuleSyntax *)module->syntax)->metadata;
  if (tag > nodes->count || !nodes->at[tag - 1]) return false;
  NodeItems items = items_of(module, nodes->at[tag - 1]);
  TypeNode type = {.node = next_node(&items)};
  NodeAt accessed = next_node(&items);
  uint64_t offset;
  if (!type.node || !accessed || !next_number(&items, &offset)) return false;
  path->accessed = NONE;
  for (path->count = 0; type.node; path->names[path->count++] = type.name) {
    if (path->count == DEEPEST_TYPE) return false;
    if (type.node == accessed) path->accessed = path->count;
    path->offsets[path->count] = offset;
    if (!enter_member(module, &type, &offset)) return false;
  }
  return path->accessed != NONE;
}

// Tracing a tag reads whole structs, so the first to come to a place here keeps its path.
struct KeptPaths {
  _Atomic uint32_t tags[KEPT_PATHS]; // 0 for a free place, and NONE while it is being filled
  Path paths[KEPT_PATHS];
};

// Null if the tag is not understood. The result may be `room`.
static const Path *path_of(const Module *module, uint32_t tag, Path *room) {
  struct KeptPaths *kept = ((const ModuleSyntax *)module->syntax)->tag_paths;
  if (!kept) return NULL;
  uint32_t place = tag % KEPT_PATHS, none = 0;
  if (kept->tags[place] == tag) return &kept->paths[place];
  if (!trace_tag(module, tag, room)) return NULL;
  if (atomic_compare_exchange_strong(&kept->tags[place], &none, NONE)) {
    kept->paths[place] = *room;
    kept->tags[place] = tag;
  }
  return room;
}

// Whether `inner` may be an access to a part of the object that `outer` starts from. Unnamed
// structs share the empty name, so every type of that name is tried.
static bool may_lie_within(const Path *outer, const Path *inner) {
  for (uint32_t i = 0; i < outer->count; i++)
    if (str_equal(outer->names[i], inner->names[0]) &&
        (outer->offsets[i] == inner->offsets[0] || i >= outer->accessed || !inner->accessed))
      return true;
  return false;
}

static bool types_may_alias(const Module *module, uint32_t a, uint32_t b) {
  Path rooms[2];
  const Path *one = path_of(module, a, &rooms[0]), *other = path_of(module, b, &rooms[1]);
  if (!one || !other) return true;
  // Two trees of types, as from two languages, know nothing of each other.
  if (!str_equal(one->names[one->count - 1], other->names[other->count - 1])) return true;
  return may_lie_within(one, other) || may_lie_within(other, one);
}

// A scope or a domain names itself first, or else has a string that stands for it.
static bool is_same_node(const Module *module, NodeAt a, NodeAt b, bool if_alike) {
  if (a == b) return true;
  NodeItems one = items_of(module, a), other = items_of(module, b);
  Str name = next_name(&one);
  return if_alike && name.length && str_equal(name, next_name(&other));
}

static NodeAt domain_of(const Module *module, NodeAt scope) {
  NodeItems items = items_of(module, scope);
  next_node(&items);
  return next_node(&items);
}

static bool is_listed(const Module *module, NodeAt list, NodeAt scope) {
  NodeItems items = items_of(module, list);
  for (NodeAt listed; (listed = next_node(&items));)
    if (listed == scope) return true;
  return false;
}

static bool covers_domain(const Module *module, NodeAt outside, NodeAt scopes, NodeAt domain) {
  NodeItems items = items_of(module, scopes);
  for (NodeAt scope; (scope = next_node(&items));) {
    NodeAt own = domain_of(module, scope);
    if (!own || (is_same_node(module, own, domain, true) && !is_listed(module, outside, scope)))
      return false;
  }
  return true;
}

static bool is_short_list(const Module *module, NodeAt list) {
  enum { MOST_SCOPES = 32 }; // the search below is cubic
  NodeItems items = items_of(module, list);
  Scanner item;
  for (uint32_t end, count = 0; ll_next_item(&items, &item, &end); count++)
    if (count == MOST_SCOPES || !tuple_at(item)) return false;
  return true;
}

// Not if, in some domain, the one stays outside every scope that the other is in.
static bool scopes_may_alias(const Module *module, NodeAt scopes, NodeAt outside) {
  if (!is_short_list(module, scopes) || !is_short_list(module, outside)) return true;
  NodeItems items = items_of(module, scopes);
  for (NodeAt scope; (scope = next_node(&items));) {
    NodeAt domain = domain_of(module, scope);
    if (domain && covers_domain(module, outside, scopes, domain)) return false;
  }
  return true;
}

void ll_make_room_for_answers(ModuleSyntax *syntax, Arena *arena) {
  enum { MOST_ANSWERS = 1 << 14, PER_NODE = 8 };
  uint32_t count = 1;
  while (count < MOST_ANSWERS && count / PER_NODE < syntax->metadata.count) count *= 2;
  syntax->alias_answers = NEW_ZEROED(arena, _Atomic uint64_t, count);
  syntax->alias_answer_mask = count - 1;
  if (!syntax->metadata.count) return;
  syntax->tag_paths = NEW_ARRAY(arena, struct KeptPaths, 1);
  memset(syntax->tag_paths, 0, offsetof(struct KeptPaths, paths));
}

// An answer and its question are one word, so threads need no lock, and lose at worst some time.
static bool remembered(const Module *module, uint32_t a, uint32_t b, bool is_about_types) {
  if (!a || !b || (a | b) >> 31) return true;
  const ModuleSyntax *syntax = module->syntax;
  uint64_t key = (uint64_t)a << 33 | (uint64_t)b << 2 | (uint64_t)is_about_types << 1;
  _Atomic uint64_t *slot = &syntax->alias_answers[hash_mix(0, key) & syntax->alias_answer_mask];
  uint64_t known = atomic_load_explicit(slot, memory_order_relaxed);
  if ((known ^ key) <= 1) return known & 1;
  bool answer = (is_about_types ? types_may_alias : scopes_may_alias)(module, a, b);
  atomic_store_explicit(slot, key | answer, memory_order_relaxed);
  return answer;
}

bool ll_tags_may_alias(const Module *module, AccessTags a, AccessTags b) {
  return (a.type == b.type || remembered(module, MIN(a.type, b.type), MAX(a.type, b.type), true)) &&
         remembered(module, a.scopes, b.outside, false) &&
         remembered(module, b.scopes, a.outside, false);
}

static NodeAt attached_tuple(const Function *fn, const InstSyntax *syntax, const char *kind) {
  Scanner in = {.module = fn->module};
  return ll_find_attachment(&in, syntax, kind) ? tuple_at(in) : 0;
}

AccessTags ll_access_tags(const Function *fn, const Inst *access) {
  const InstSyntax *syntax = access->syntax;
  if (!syntax) return (AccessTags){0};
  AccessTags tags = {.type = inst_type_tag(access)};
  if ((syntax->marks & (MARK_LOCAL_NOTES | MARK_FOREIGN)) == MARK_LOCAL_NOTES &&
      syntax->op == access->op && !(access->flags & FLAGS_DISPLACED)) {
    tags.scopes = attached_tuple(fn, syntax, "!alias.scope");
    tags.outside = attached_tuple(fn, syntax, "!noalias");
  }
  return tags;
}

// A copy's `!tbaa.struct` lists an offset, a size and a tag for each member.
static uint32_t tag_of_member(const Function *fn, const InstSyntax *copy, uint64_t offset,
                              uint64_t size) {
  NodeAt list = attached_tuple(fn, copy, "!tbaa.struct");
  if (!list) return 0;
  NodeItems items = items_of(fn->module, list);
  Scanner tag;
  uint64_t start, length;
  uint32_t end, found = 0;
  for (unsigned count = 0; next_number(&items, &start) && next_number(&items, &length) &&
                           ll_next_item(&items, &tag, &end);
       count++) {
    if (count == MOST_ITEMS) return 0;
    if (start >= offset + size || start + length <= offset) continue;
    // The members of a union overlap.
    if (found || start != offset || length != size || *tag.at != '!' || !is_digit(tag.at[1]))
      return 0;
    tag.at++;
    uint64_t number;
    if (ll_accept_count(&tag, &number) && number < INT32_MAX) found = (uint32_t)number + 1;
  }
  return found;
}

void ll_tag_part(const Function *fn, Arena *lasting, Inst *access, uint64_t offset, uint64_t size) {
  uint32_t tag = access->syntax ? tag_of_member(fn, access->syntax, offset, size) : 0;
  if (!tag) return;
  InstSyntax *syntax = own_syntax(lasting, access);
  syntax->marks = (syntax->marks & MARK_INLINED) | MARK_RETYPED;
  syntax->type_tag = tag;
  access->flags = (access->flags & ~FLAG_MOVED) | FLAG_MERGED;
}
