name: keydrill
description: Fails when an iOS update can lose a user's secret
branding:
  icon: lock
  color: blue

inputs:
  paths:
    description: Scenario files or folders, one on each line
    default: scenarios
  arguments:
    description: Further options of `keydrill run`, one on each line, such as `--depth=3`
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
    - id: sources
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install" --key'
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/keydrill-bin
        key: keydrill-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install"'
    # Saved now, since the usual step at the end of the job is skipped when the gate fails.
    - if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/keydrill-bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: gate
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_ARTIFACTS: ${{ inputs.artifacts }}
      run: '"$GITHUB_ACTION_PATH/action/gate"'
