// What a module's language can express, and how it shows things. Each format supplies one, so
// that passes and reports never ask which language they are working on.
#ifndef IR_LANGUAGE_H
#define IR_LANGUAGE_H

#include "ir/annotations.h"
#include "ir/object.h"
#include "support/diagnostics.h"
#include "support/parallel.h"

typedef struct Naming Naming;
typedef struct DebugReader DebugReader;

typedef struct {
  const char *name;
  const char *label_sigil;
  const char *before_signature, *after_instruction; // in the text of a function
  bool always_ssa;       // else its text has no phis, and SSA form must be left before writing
  bool literal_operands; // else a constant must be put in a variable, at the cost of an instruction
  bool falls_through;    // a jump to the next block is free, and any other costs an instruction
  bool labels_share_names; // a block and a variable cannot have the same name
  bool runnable;           // the interpreter takes it
  ValueKind missing_value; // what a variable holds before it is assigned

  // Whether the writer can write a new instruction with this opcode, detail and result type.
  bool (*has_operation)(Opcode op, uint32_t detail, TypeId type);
  // Whether a new constant of this type would survive being written and read by other tools.
  bool (*can_write_constant)(TypeId type, uint64_t bits);

  // Optional: the FLAG_ promises that a pass may add to this opcode, for the tools that will read
  // this module. Without it, none.
  unsigned (*writable_promises)(const Module *module, Opcode op);

  // These show IR in any form to people, on one line, without annotations. `naming` may be null.
  // `brief` leaves out what a sentence can do without, such as Bril's result type.
  void (*show_inst)(Out *out, const Function *fn, const Naming *naming, InstId id, bool brief);
  // The right-hand side alone, such as "add x y".
  void (*show_expression)(Out *out, const Function *fn, const Naming *naming, InstId id);
  // An operand, without its type.
  void (*show_value)(Out *out, const Function *fn, const Naming *naming, ValueId id);
  // Such as "@main(n: int)".
  void (*show_signature)(Out *out, const Function *fn, const Naming *naming);
  void (*show_type)(Out *out, const Module *module, TypeId type);

  // Optional: finds or makes a type, with its layout. Call it through module_type.
  TypeId (*make_type)(Module *module, Arena *scratch, TypeShape shape);
  // Optional: corrects `where` for input that carries positions of its own.
  void (*relocate)(const Function *fn, const Inst *inst, Location *where);
  const DebugReader *debug_reader; // optional; ask it through ir/debug_info.h
  // Optional: whether a literal is a symbol's address plus a constant number of bytes.
  bool (*literal_address)(const Function *fn, Arena *scratch, ValueId literal, SymbolId *symbol,
                          int64_t *offset);
  // Optional: the scalar of this type at this byte offset in a global's initialiser, or NONE.
  ValueId (*initial_value)(Function *fn, Arena *scratch, SymbolId global, uint64_t offset,
                           TypeId type);

  // Optional; ir/annotations.h describes the answers. They parse text, so ask once and remember.
  Promises (*promises_of)(const Function *fn, ValueId value);
  LoopHints (*loop_hints)(const Function *fn, const Inst *latch);
  AccessTags (*access_tags)(const Function *fn, const Inst *access);
  bool (*tags_may_alias)(const Module *module, AccessTags a, AccessTags b);
  // Optional: `access` has the `syntax` of a memcpy, and stands for these bytes of it. It gets the
  // type that the copy names for them.
  void (*tag_part)(const Function *fn, Arena *lasting, Inst *access, uint64_t offset,
                   uint64_t size);

  // Optional: why the callee's body may not stand for this call, or null if it may. Compares the
  // signatures, personalities and attributes, and changes nothing.
  const char *(*inline_objection)(const Function *caller, const Inst *call, const Function *callee);
  // Optional: the caller is about to hold a copy of the callee's code. It takes on what that code
  // needs, such as its personality, and gives up the promises that it does not keep.
  void (*merge_attributes)(Function *caller, const Function *callee);
  // Optional, for a reader that leaves things in its text; see ir/object.h. This one gives the
  // symbols that it read their rows, and fills in Module.object.
  void (*describe_module)(Module *module);
  // Adds what only the call itself says to a signature that has its operands' types.
  void (*describe_call)(const Function *fn, Arena *scratch, const Inst *call,
                        CallSignature *signature);
  // Whether a literal can be had as bytes and relocations. They are put in `scratch`.
  bool (*literal_data)(const Function *fn, Arena *scratch, ValueId literal, Data *data);
  // For any other: new instructions before `before` that compute it, or NONE if there are none.
  // Their operands may be smaller literals.
  ValueId (*expand_literal)(Function *fn, Arena *scratch, ValueId literal, InstId before);
  // What an OP_OPAQUE is called, from its first word on.
  Str (*opaque_words)(const Function *fn, const Inst *inst);

  // Optional: the instructions from `first` on are a body that has just been copied for `call`.
  // What must outlive the caller goes in `lasting`.
  void (*note_inlined)(Function *caller, Arena *lasting, Arena *scratch, InstId call, InstId first);
  // Optional: whether one call, once marked FLAG_MOVED, says nothing that the other does not, and
  // lacks nothing that it needs. Their effects and traits are not compared.
  bool (*calls_say_the_same)(const Function *fn, const Inst *one, const Inst *other);
  // Optional: removes argument i from the call for each bit i. Not with CALL_FIXED_ARGUMENTS.
  void (*drop_arguments)(Function *fn, Arena *lasting, InstId call, uint64_t dropped);

  // The whole module in the notation that other tools read; and a module, empty but for its first
  // source, from what they write.
  void (*export_text)(Module *module, Out *out);
  void (*import_text)(Module *module);

  // For a streaming module. Each body is loaded just before its first pass, and turned back into
  // text and freed just after its last, while it is in the cache. These use the worker's state.
  void (*load_body)(Function *fn, Worker *worker);
  void (*finish_loading)(Module *module); // only then are all pinned symbols marked
  void (*start_retiring)(Module *module); // optional; no inlining follows
  void (*retire_body)(Function *fn, Worker *worker);
} Language;

#endif
