name: keydrill
description: Fails when an iOS update can lose a user's secret
branding:
  icon: lock
  color: blue

inputs:
  command:
    description: The keydrill command. By default `run` if there are `paths` or scenarios in scenarios/, and else `check`
    default: ""
  paths:
    description: The command's operands, such as scenario files or folders, one on each line
    default: ""
  arguments:
    description: Further options of the command, one on each line, such as `--depth=3`
    default: ""
  format:
    description: "`github` for annotations and a job summary, or text, json, junit or sarif"
    default: github
  output:
    description: A file for the report, in place of the log
    default: ""
  artifacts:
    description: The folder for the archive and the HTML report
    default: artifacts

outputs:
  exit-code:
    description: 0 for a pass, 1 for a failed check, 2 for bad input, 3 for no verdict
    value: ${{ steps.gate.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: download
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/action/download"'
    - id: built
      if: ${{ steps.download.outputs.released != 'true' }}
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/keydrill
        key: keydrill-built-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install"'
    # Each is saved here, since the usual step at the end of the job is skipped when the gate fails.
    - if: ${{ steps.download.outputs.released != 'true' && steps.built.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/keydrill
        key: ${{ steps.built.outputs.cache-primary-key }}
    - id: compiled
      uses: actions/cache/restore@v5
      with:
        path: ${{ env.KEYDRILL_CACHE || format('{0}/keydrill-cache', runner.temp) }}
        key: keydrill-compiled-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.key }}-${{ github.job }}-${{ github.sha }}
        restore-keys: keydrill-compiled-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.key }}-${{ github.job }}-
    - id: gate
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_ARTIFACTS: ${{ inputs.artifacts }}
        # Under pull_request_target the checkout is the base, which would make every error known.
        BASE_BRANCH: ${{ github.event_name == 'pull_request' && github.base_ref || github.event.merge_group.base_ref }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        KEYDRILL_CACHE: ${{ env.KEYDRILL_CACHE || format('{0}/keydrill-cache', runner.temp) }}
      run: '"$GITHUB_ACTION_PATH/action/gate"'
    - if: ${{ !cancelled() && steps.gate.outputs.exit-code != '' && steps.compiled.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ env.KEYDRILL_CACHE || format('{0}/keydrill-cache', runner.temp) }}
        key: ${{ steps.compiled.outputs.cache-primary-key }}
