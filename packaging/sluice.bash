# shellcheck shell=bash
# Completion for sluice. It asks the program for its commands, options and passes.

_sluice() {
  local program=$1 word=$2 words
  words=$("$program" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$word" 2>/dev/null)
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -o bashdefault -F _sluice sluice
