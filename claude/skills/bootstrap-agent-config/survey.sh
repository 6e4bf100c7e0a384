#!/bin/sh
# Lists what bears on a project's agent set-up, from the current folder down. It only reads.
set -u

LIMIT=60

project_files() {
  git -c core.quotePath=false -c core.fsmonitor=false ls-files --cached --others --exclude-standard 2>/dev/null ||
    find . \( -name .git -o -name node_modules -o -name .venv \) -prune -o ! -type d -print | sed 's|^\./||'
}

files=$(project_files | grep -Ev '(^|/)(node_modules|vendor|third_party)/' | sort -u)

# Shallowest first, so that a long list loses its least important end.
matching() {
  printf '%s\n' "$files" | grep -E "$1" | awk -F/ '{ print NF, $0 }' | sort -n | cut -d ' ' -f 2-
}

section() {
  printf '\n%s:\n' "$1"
  awk -v limit="$LIMIT" '
    NR <= limit { print "  " $0 }
    END { if (NR == 0) print "  none"; else if (NR > limit) print "  and " NR - limit " more" }'
}

describe() {
  while IFS= read -r file; do
    if [ -L "$file" ]; then
      printf '%s: a link to %s\n' "$file" "$(readlink "./$file")"
    elif [ -f "$file" ]; then
      printf '%s: %s bytes\n' "$file" "$(wc -c <"$file" | tr -d ' ')"
    fi
  done
}

if command -v dotrig >/dev/null 2>&1; then echo 'dotrig: on PATH'; else echo 'dotrig: not on PATH'; fi

matching '(^|/)(CLAUDE|AGENTS|AGENTS\.override)\.md$' | describe | section 'Instruction files'
matching '(^|/)\.claude/(settings\.json|rules/.*\.md)$|^\.codex/config\.toml$' | section 'Settings and rules'
matching '(^|/)(package\.json|pnpm-workspace\.yaml|pyproject\.toml|requirements[^/]*\.txt|Cargo\.toml|go\.(mod|work)|pom\.xml|(build|settings)\.gradle(\.kts)?|(GNUm|M|m)akefile|\.?[Jj]ustfile)$' |
  section 'Manifests'
matching '(^|/)(package-lock\.json|pnpm-lock\.yaml|(yarn|uv|poetry)\.lock|bun\.lockb?|mvnw|gradlew)$' |
  section 'Lockfiles and wrappers'
matching '^(\.github/workflows/|\.circleci/|\.ci/|\.gitlab-ci\.yml$|Jenkinsfile$)' | section 'CI'
