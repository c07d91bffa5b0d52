_keydrill() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}" in
    'check --start') words='background foreground unknown' ;;
    'check --format') words='text json junit sarif github xcode' ;;
    'check --require') words='model simulator device' ;;
    'fix --start') words='background foreground unknown' ;;
    'run --format') words='text json junit sarif github xcode' ;;
    'run --require') words='model simulator device' ;;
    'history --format') words='text json' ;;
    'init --start') words='background foreground unknown' ;;
    'audit --format') words='text json junit sarif github xcode' ;;
    'entitlements --format') words='text json' ;;
    'check '*) [[ $word == -* ]] && words='--baseline --releases --target --configuration --checkouts --fetch --launch --skip --start --since --verbose --format --artifacts --container --unconfined --depth --seed --jobs --max-launches --max-time --timeout --strict --tag --skip-tag --shard --save-snapshot --device --require --help' ;;
    'fix '*) [[ $word == -* ]] && words='--write --baseline --releases --target --configuration --checkouts --fetch --launch --skip --start --unconfined --depth --jobs --help' ;;
    'fetch '*) [[ $word == -* ]] && words='--module --all --target --configuration --checkouts --baseline --releases --unconfined --help' ;;
    'run '*) [[ $word == -* ]] && words='--format --artifacts --container --unconfined --depth --seed --jobs --max-launches --max-time --timeout --strict --tag --skip-tag --shard --save-snapshot --device --require --help' ;;
    'validate '*) [[ $word == -* ]] && words='--help' ;;
    'replay '*) [[ $word == -* ]] && words='--artifacts --container --unconfined --help' ;;
    'history '*) [[ $word == -* ]] && words='--artifacts --format --limit --prune --help' ;;
    'init '*) [[ $word == -* ]] && words='--baseline --releases --target --configuration --checkouts --fetch --launch --skip --start --unconfined --help' ;;
    'audit '*) [[ $word == -* ]] && words='--format --strict --exclude --baseline --write-baseline --scenarios --write-scenarios --help' ;;
    'entitlements '*) [[ $word == -* ]] && words='--team --app --old-team --old-app -D --format --help' ;;
    'import '*) [[ $word == -* ]] && words='--app --help' ;;
    'conform '*) [[ $word == -* ]] && words='--help' ;;
    'explain '*) [[ $word == -* ]] && words='--help' ;;
    'schema '*) [[ $word == -* ]] && words='--help' ;;
    'completions '*) [[ $word == -* ]] && words='--help' ;;
    'probe '*) [[ $word == -* ]] && words='--help' ;;
  esac
  ((COMP_CWORD == 1)) && words='check fix fetch run validate replay history init audit entitlements import conform explain schema completions probe'
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _keydrill keydrill
