#compdef keydrill
if ((CURRENT == 2)); then
  local -a subcommands=(
    'check:Check that this code can read all that the last release saved'
    'fix:Print a patch that ends the errors of '\''check'\'', and has passed it'
    'fetch:Clone the dependencies that storage code uses, as each release pins them'
    'run:Judge the scenarios in files or folders (default: scenarios)'
    'validate:Report every mistake in scenario files, and run nothing'
    'replay:Run one archived finding again and print its calls'
    'history:List past runs, and what is new and fixed between two of them'
    'init:Write what '\''check'\'' runs for the project in this folder as scenarios'
    'audit:Find secrets in UserDefaults, and unsafe keychain use'
    'entitlements:Show the keychain access groups that a new build loses or gains'
    'import:Print a secret-free snapshot of a device'\''s or a simulator'\''s stored state'
    'conform:Run keychain conformance cases against the model'
    'explain:Say what a check, a defect, a fault or an audit rule means, and how to fix it'
    'schema:Print the JSON Schema of scenario files or of .keydrill.yml, for editors'
    'completions:Print completions for bash, zsh or fish'
    'probe:Print the Swift file that an app needs for simulator and device runs'
  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
  check) _arguments \
    '*--baseline[Update from this git ref or folder, or '\''none'\''; may be repeated]:value:_files' \
    '*--releases[Update from each of the last N releases (default: 1)]:value:_files' \
    '*--target[The target, where more than one could be meant]:value:_files' \
    '*--configuration[The build configuration (default: the one that is archived)]:value:_files' \
    '*--checkouts[Look for dependencies here too; may be repeated]:value:_files' \
    '*--fetch[Clone the absent dependencies that storage code uses]' \
    '*--launch[Run this Swift in place of the app'\''s launch]:value:_files' \
    '*--skip[Pass over the calls of this function, type or module; may be repeated]:value:_files' \
    '*--start[background if migrations can run before the first unlock, foreground if not]:value:(background foreground unknown)' \
    '*--since[Fail only on what is new since this base of a pull request]:value:_files' \
    '*--verbose[List each call that was tried, and what came of it]' \
    '*--format[text (default), json, junit, sarif, github or xcode]:value:(text json junit sarif github xcode)' \
    '*--artifacts[The archive'\''s folder (default: artifacts)]:value:_files' \
    '*--container[Run on Linux, through Docker, Podman or Apple'\''s container]' \
    '*--unconfined[Run the app'\''s code with no sandbox, with access to your files]' \
    '*--depth[The most faults in one story (default: 2)]:value:_files' \
    '*--seed[Draws the secret values and all randomness (default: 0)]:value:_files' \
    '*--jobs[Swift launches at once (default: one for each core)]:value:_files' \
    '*--max-launches[Give up on a scenario after N launches (default: 1000000)]:value:_files' \
    '*--max-time[Stop the whole run then, and report what was found]:value:_files' \
    '*--timeout[How long one launch may take (default: 10)]:value:_files' \
    '*--strict[Fail on warnings too]' \
    '*--tag[Run only scenarios with this tag; may be repeated]:value:_files' \
    '*--skip-tag[Leave out scenarios with this tag; may be repeated]:value:_files' \
    '*--shard[Run the Ith of N equal shares of the scenarios]:value:_files' \
    '*--save-snapshot[Also write the state that the one scenario'\''s first build leaves]:value:_files' \
    '*--device[Run simulator builds on this device instead]:value:_files' \
    '*--require[Do not pass unless a scenario ran on the model, a simulator or a device]:value:(model simulator device)' \
    '*:file:_files' ;;
  fix) _arguments \
    '*--write[Change the files too]' \
    '*--baseline[Update from this git ref or folder, or '\''none'\''; may be repeated]:value:_files' \
    '*--releases[Update from each of the last N releases (default: 1)]:value:_files' \
    '*--target[The target, where more than one could be meant]:value:_files' \
    '*--configuration[The build configuration (default: the one that is archived)]:value:_files' \
    '*--checkouts[Look for dependencies here too; may be repeated]:value:_files' \
    '*--fetch[Clone the absent dependencies that storage code uses]' \
    '*--launch[Run this Swift in place of the app'\''s launch]:value:_files' \
    '*--skip[Pass over the calls of this function, type or module; may be repeated]:value:_files' \
    '*--start[background if migrations can run before the first unlock, foreground if not]:value:(background foreground unknown)' \
    '*--unconfined[Run the app'\''s code with no sandbox, with access to your files]' \
    '*--depth[The most faults in one story (default: 2)]:value:_files' \
    '*--jobs[Swift launches at once (default: one for each core)]:value:_files' \
    '*:file:_files' ;;
  fetch) _arguments \
    '*--module[Fetch this module or library; may be repeated]:value:_files' \
    '*--all[Fetch every absent dependency]' \
    '*--target[The target, where more than one could be meant]:value:_files' \
    '*--configuration[The build configuration]:value:_files' \
    '*--checkouts[Look for dependencies here too; may be repeated]:value:_files' \
    '*--baseline[A git ref, a folder or none; may be repeated]:value:_files' \
    '*--releases[Fetch for each of the last N releases (default: 1)]:value:_files' \
    '*--unconfined[Run the app'\''s code with no sandbox, with access to your files]' \
    '*:file:_files' ;;
  run) _arguments \
    '*--format[text (default), json, junit, sarif, github or xcode]:value:(text json junit sarif github xcode)' \
    '*--artifacts[The archive'\''s folder (default: artifacts)]:value:_files' \
    '*--container[Run on Linux, through Docker, Podman or Apple'\''s container]' \
    '*--unconfined[Run the app'\''s code with no sandbox, with access to your files]' \
    '*--depth[The most faults in one story (default: 2)]:value:_files' \
    '*--seed[Draws the secret values and all randomness (default: 0)]:value:_files' \
    '*--jobs[Swift launches at once (default: one for each core)]:value:_files' \
    '*--max-launches[Give up on a scenario after N launches (default: 1000000)]:value:_files' \
    '*--max-time[Stop the whole run then, and report what was found]:value:_files' \
    '*--timeout[How long one launch may take (default: 10)]:value:_files' \
    '*--strict[Fail on warnings too]' \
    '*--tag[Run only scenarios with this tag; may be repeated]:value:_files' \
    '*--skip-tag[Leave out scenarios with this tag; may be repeated]:value:_files' \
    '*--shard[Run the Ith of N equal shares of the scenarios]:value:_files' \
    '*--save-snapshot[Also write the state that the one scenario'\''s first build leaves]:value:_files' \
    '*--device[Run simulator builds on this device instead]:value:_files' \
    '*--require[Do not pass unless a scenario ran on the model, a simulator or a device]:value:(model simulator device)' \
    '*:file:_files' ;;
  validate) _arguments \
    '*:file:_files' ;;
  replay) _arguments \
    '*--artifacts[The archive'\''s folder (default: artifacts)]:value:_files' \
    '*--container[Run on Linux, through Docker, Podman or Apple'\''s container]' \
    '*--unconfined[Run the app'\''s code with no sandbox, with access to your files]' \
    '*:file:_files' ;;
  history) _arguments \
    '*--artifacts[The archive'\''s folder (default: artifacts)]:value:_files' \
    '*--format[text (default) or json]:value:(text json)' \
    '*--limit[List the newest N runs (default: 20)]:value:_files' \
    '*--prune[Delete all but the newest N runs]:value:_files' \
    '*:file:_files' ;;
  init) _arguments \
    '*--baseline[Update from this git ref or folder, or '\''none'\''; may be repeated]:value:_files' \
    '*--releases[Update from each of the last N releases (default: 1)]:value:_files' \
    '*--target[The target, where more than one could be meant]:value:_files' \
    '*--configuration[The build configuration (default: the one that is archived)]:value:_files' \
    '*--checkouts[Look for dependencies here too; may be repeated]:value:_files' \
    '*--fetch[Clone the absent dependencies that storage code uses]' \
    '*--launch[Run this Swift in place of the app'\''s launch]:value:_files' \
    '*--skip[Pass over the calls of this function, type or module; may be repeated]:value:_files' \
    '*--start[background if migrations can run before the first unlock, foreground if not]:value:(background foreground unknown)' \
    '*--unconfined[Run the app'\''s code with no sandbox, with access to your files]' \
    '*:file:_files' ;;
  audit) _arguments \
    '*--format[text (default), json, junit, sarif, github or xcode]:value:(text json junit sarif github xcode)' \
    '*--strict[Fail on warnings too]' \
    '*--exclude[Leave out files or folders by name or path; may be repeated]:value:_files' \
    '*--baseline[Accept the findings that this file lists]:value:_files' \
    '*--write-baseline[Accept today'\''s findings, and list them in FILE]:value:_files' \
    '*--scenarios[Show which sensitive keys a passing scenario in DIR moves]:value:_files' \
    '*--write-scenarios[Write a scenario in DIR for each uncovered key]' \
    '*:file:_files' ;;
  entitlements) _arguments \
    '*--team[The team prefix, for a file that states none]:value:_files' \
    '*--app[The bundle id, for a file that states none]:value:_files' \
    '*--old-team[The old build'\''s team prefix, if it differs]:value:_files' \
    '*--old-app[The old build'\''s bundle id, if it differs]:value:_files' \
    '*-D[A build variable; may be repeated]:value:_files' \
    '*--format[text (default) or json]:value:(text json)' \
    '*:file:_files' ;;
  import) _arguments \
    '*--app[The app whose defaults are the standard ones]:value:_files' \
    '*:file:_files' ;;
  conform) _arguments \
    '*:file:_files' ;;
  explain) _arguments \
    '*:file:_files' ;;
  schema) _arguments \
    '*:file:_files' ;;
  completions) _arguments \
    '*:file:_files' ;;
  probe) _arguments \
    '*:file:_files' ;;
esac
