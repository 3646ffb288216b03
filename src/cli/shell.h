// The user's commands, run by /bin/sh.
#ifndef CLI_SHELL_H
#define CLI_SHELL_H

#include <sluice/shell.h>

sl_shell system_shell(void);

#endif
