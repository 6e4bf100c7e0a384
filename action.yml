name: dotrig doctor
description: Check a project's Claude Code and Codex configuration, and annotate what the clients would ignore
inputs:
  path:
    description: The folder to check
    default: .
  strict:
    description: Whether a warning fails the step too, true or false
    default: "true"
  baseline:
    description: A file of known findings, from `dotrig doctor --project --write-baseline FILE`
    default: ""
runs:
  using: composite
  steps:
    - name: Install dotrig
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --omit=dev --ignore-scripts --no-audit --no-fund
        bin=$(mktemp -d "$RUNNER_TEMP/dotrig.XXXXXX")
        ln -s "$PWD/installer/bin.cjs" "$bin/dotrig"
        echo "$bin" >> "$GITHUB_PATH"
    - name: Check the project
      shell: bash
      # An expression inside the script would be run as code, so the inputs go through the environment.
      env:
        FOLDER: ${{ inputs.path }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        case $STRICT in
          true) ;;
          false) STRICT= ;;
          *) echo '::error::The input "strict" must be true or false.'; exit 2 ;;
        esac
        dotrig doctor --project --format github ${STRICT:+--strict} ${BASELINE:+"--baseline=$BASELINE"} -- "$FOLDER"
