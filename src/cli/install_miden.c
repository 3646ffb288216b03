// Puts the Miden VM, from its makers' npm package, where `run --on miden` looks for it.
#include "engine.h"
#include "process.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Made last, so that an interrupted installation does not count. It names the pinned release.
#define RECEIPT "installed-miden-sdk-0.13.3"

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

char *miden_folder(void) {
  const char *base = variable("SLUICE_MIDEN"), *rest = "";
  if (!base && (base = variable("XDG_DATA_HOME"))) rest = "/sluice/miden";
  if (!base && (base = variable("HOME"))) rest = "/.local/share/sluice/miden";
  char here[PATH_MAX] = "", *folder;
  if (base && (*base == '/' || getcwd(here, sizeof here)) &&
      asprintf(&folder, "%s%s%s%s", here, *here ? "/" : "", base, rest) >= 0)
    return folder;
  terminal_error("there is no folder for the Miden VM: set SLUICE_MIDEN to one");
  return NULL;
}

static bool has_file(const char *folder, const char *name) {
  char path[PATH_MAX];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && access(path, F_OK) == 0;
}

bool miden_is_installed(const char *folder) { return has_file(folder, "node_modules/" RECEIPT); }

static bool enter_new_folder(char *folder) {
  for (char *slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(folder, 0777);
  }
  return (mkdir(folder, 0777) == 0 || errno == EEXIST) && chdir(folder) == 0;
}

static bool write_file(const char *name, const char *text) {
  Output output = {.path = name};
  bool is_written = output_write(&output, text, strlen(text)) && output_commit(&output);
  output_abandon(&output);
  errno = output.error;
  return is_written;
}

static bool run_npm(void) {
  const char *const argv[] = {"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", NULL};
  int outcome = process_run(&(Process){.argv = argv});
  if (outcome == PROCESS_FAILED)
    terminal_error("cannot run npm: %s. On Debian, `apt install nodejs npm`", strerror(errno));
  else if (outcome)
    terminal_error("npm could not install the Miden VM");
  return !outcome;
}

static bool cannot_write(const char *folder) {
  terminal_error("cannot write in %s: %s", folder, strerror(errno));
  return false;
}

static bool install_in(char *folder) {
  // npm replaces a folder's packages, so it must not be someone else's.
  if (!has_file(folder, ".sluice") &&
      (has_file(folder, "package.json") || has_file(folder, "package-lock.json") ||
       has_file(folder, "node_modules"))) {
    terminal_error("%s holds other npm packages; set SLUICE_MIDEN to a new folder", folder);
    return false;
  }
  if (!enter_new_folder(folder) || !write_file(".sluice", "") ||
      !write_file("package.json", sl_runtime_file("miden-npm/manifest.json")) ||
      !write_file("package-lock.json", sl_runtime_file("miden-npm/lock.json")))
    return cannot_write(folder);
  return run_npm() && (write_file("node_modules/" RECEIPT, "") || cannot_write(folder));
}

static int install_miden(Cli *cli) {
  if (cli->operand_count) cli_usage_error(cli, "unexpected argument `%s`", cli->operands[0]);
  char *folder = miden_folder();
  bool is_installed = folder && (miden_is_installed(folder) || install_in(folder));
  if (is_installed) printf("The Miden VM is in %s\n", folder);
  free(folder);
  return is_installed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command install_miden_command = {
    .name = "install-miden",
    .operands = "",
    .summary = "install the Miden VM for `run --on miden`",
    .details = "Has npm fetch @miden-sdk/miden-sdk 0.13.3 (Miden VM 0.20, 180 MB) into "
               "$SLUICE_MIDEN, or else ~/.local/share/sluice/miden. After that it runs offline.",
    .run = install_miden,
};
