# shellcheck shell=bash
# Bash completion for ldb. The options come from ldb -help all, so they are never out of date.

_ldb() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices='' choice
    case -${before##*-} in
        -direction) choices="up down" ;;
        -drill) choices="opening race holding blitz priming backgame bear-off middle cube missed-doubles wrong-doubles wrong-takes wrong-passes" ;;
        -help) choices="play start computer study club people scripts setup settings all" ;;
        -format) choices="roundrobin knockout ladder" ;;
        -level) choices="beginner casual intermediate advanced expert" ;;
        -do) choices="accept decline roll double take pass resign agree refuse resend move last leave beaver greedy autoroll extend claim abandon guest" ;;
        -start) choices="computer $(ldb -list 2>/dev/null | awk '{print $2}')" ;;
        -remotestart | -dump | -confirm | -trust | -fingerprint) choices=$(ldb -list 2>/dev/null | awk '{print $2}') ;;
        -game | -show | -replay | -analyze | -export) choices=$(ldb -list 2>/dev/null | awk '{print $1, $2}') ;;
    esac
    [[ $before == -* ]] || choices=''
    [[ $word != -* ]] || choices=$(ldb -help all | awk '/^  -/ {print $1}')
    [[ $word != --* ]] || choices=${choices//-/--}
    # Not compgen -W, which would expand an alias as shell code.
    COMPREPLY=()
    while read -r choice; do
        [[ -z $choice || $choice != "$word"* ]] || COMPREPLY+=("$choice")
    done < <(tr ' ' '\n' <<<"$choices")
    # These take a file as well as a table.
    if [[ $before =~ ^--?(replay|analyze|export)$ && $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}
complete -o default -F _ldb ldb
