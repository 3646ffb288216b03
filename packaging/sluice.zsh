#compdef sluice
# Completion for sluice. It asks the program for its commands, options and passes.

local -a choices
choices=(${(f)"$(${words[1]} --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a choices || _files
