// Running compiled programs on real engines, by way of Node.
#ifndef CLI_ENGINE_H
#define CLI_ENGINE_H

#include "clang.h"
#include "cli.h"

typedef enum { ENGINE_INTERPRETER, ENGINE_WASM, ENGINE_MIDEN } Engine;

// Compiles a module that was read with SL_CHECK_ALL, and replaces the process with the engine.
// Returns an exit status only if that cannot be done.
int run_on_engine(Cli *cli, sl_module *module, Engine engine, const char *const *arguments,
                  size_t argument_count);

// The same for LLVM IR. The operands of `cli` are the program's name and arguments.
int run_on_wasi(Cli *cli, sl_module *module);
// The same for a program that is linked already.
int run_wasi_program(const Cli *cli);
// Replaces the process with Node, on a large stack. Returns only after an error message.
void become_node(Words arguments, const char *further_advice);

// The absolute path of the Miden VM's folder, which the caller frees. Null after an error message.
char *miden_folder(void);
bool miden_is_installed(const char *folder);

extern const Command install_miden_command;

#endif
