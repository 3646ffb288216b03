// Running compiled programs on real engines, by way of Node.
#ifndef CLI_ENGINE_H
#define CLI_ENGINE_H

#include "cli.h"

typedef enum { ENGINE_INTERPRETER, ENGINE_WASM, ENGINE_MIDEN } Engine;

// Compiles a module that was read with SL_CHECK_ALL, and replaces the process with the engine.
// Returns an exit status only if that cannot be done.
int run_on_engine(Cli *cli, sl_module *module, Engine engine, const char *const *arguments,
                  size_t argument_count);

// The absolute path of the Miden VM's folder, which the caller frees. Null after an error message.
char *miden_folder(void);
bool miden_is_installed(const char *folder);

extern const Command install_miden_command;

#endif
