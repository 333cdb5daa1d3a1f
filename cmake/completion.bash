# shellcheck shell=bash
# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. Commands, options
# and sets come from the program itself. Anything else completes as a file name.
_mlir_assay() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  local prefix='' choices=''
  # Bash makes a word of the `=` in `--option=value`.
  [ "$word" = = ] && word=
  [ "$option" = = ] && option=${COMP_WORDS[COMP_CWORD - 2]}
  if [ "$COMP_CWORD" -eq 1 ]; then
    choices=$("$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
  elif [ "$option" = --patterns ]; then
    prefix=${word%"${word##*,}"}
    choices=$("$program" list --json | sed -n 's/.*"set": *"\([^"{]*\)".*/\1/p')
  elif [ "$option" = --tracking ]; then
    choices='upstream conservative'
  elif [ "$option" = --solver ]; then
    choices='on off'
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
  fi
  # shellcheck disable=SC2207  # zsh has no mapfile, and no choice holds a space
  COMPREPLY=($(compgen -P "$prefix" -W "$choices" -- "${word#"$prefix"}"))
}
complete -o default -F _mlir_assay mlir-assay
