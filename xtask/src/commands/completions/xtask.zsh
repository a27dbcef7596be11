_xtask() {
    local -a found
    found=(${(f)"$(${(Q)words[1]} __complete --current="$PREFIX" -- "${(@Q)words[1,CURRENT-1]}" 2>/dev/null)"})
    compadd -a found && return
    # In `--tests=PATH`, only what follows the `=` names a file.
    compset -P '--[^=]#='
    _files
}
compdef _xtask xtask
