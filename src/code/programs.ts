// These tables are held against a command's words, once launchers such as `npx` are taken off.

export const LAUNCHER =
  /^((env|command|nohup|nice|time|sudo|npx|bunx|uvx|corepack|(pnpm|npm|yarn|bundle) (exec|dlx)|(uv|poetry|pipenv|pdm) run|g?timeout \S+|python[\d.]* -m|\w+=\S*)( (--?[\w-]*))* )+/;

/** A package script, a make target or a verb with such a name is a test, a linter or a compiler. */
export const CHECK_NAME =
  /^(?!.*\b(fix|write|watch)\b)(test|lint|type-?check|types|tsc|check|verify|validate|build|format:check)\b/;

/** These report faults in the project, and change nothing. */
export const CHECKS =
  /^(?!.* --?(fix|write|apply|watch|version|autocorrect|[aA]\b))((pnpm |yarn |bun )?((vue-)?tsc|tsgo|eslint|oxlint|stylelint|markdownlint\S*|biome (check|lint|ci)|jest|vitest|mocha|prettier.* -c)|(?!git |sha\d*sum )\S+( \S+)* --check|pytest|mypy|(based)?pyright|ty check|flake8|pylint|ruff check|py_compile|shellcheck|rubocop|rspec|phpstan|phpunit|swiftlint|golangci-lint run|go (test|vet|build)|cargo (test|check|clippy|build)|(dart|flutter) (analyze|test)|dotnet (build|test)|mix (test|credo|compile)|(make|just|task|deno|bun) (test|lint|check|typecheck)\S*)( |$)/;

/** These checks write their report to stderr, and the others to stdout. */
export const REPORTS_ON_STDERR =
  /^((pnpm |yarn |bun )?jest|bun test|py_compile|cargo (check|clippy|build)|go (vet|build))( |$)/;

/** These only look at things, and what they print is no answer to the agent. */
export const LOOKS =
  /^(awk|basename|bc|cmp|comm|cut|date|df|diff|du|e?grep|expr|fd|file|find(?!.* -(exec|delete))|head|hostname|id|ls|md5(sum)?|od|paste|pgrep|ps|rev|rg|sed(?!.* -i)|seq|sha\d*sum|sleep|sort|stat|tail|tr|tput|uname|uniq|wc|which|whoami|\S+ --version|git( -C \S+)?( --no-\S+)? (branch|check-ignore|describe|diff\S*|grep|log|ls-files|merge-base|remote|rev-\w+|show\S*|status|symbolic-ref))( |$)/;

/** Of those, these look at nothing in the project. */
export const NAMES_ONLY = /^(basename|date|which)$/;

/** These change something or tell a person, and what they print is no answer to the agent either. */
export const ACTS =
  /^((pnpm |yarn |bun )?(prettier|eslint|biome|oxlint|oxfmt|stylelint|markdownlint\S*|dprint)|afplay|aplay|black|cargo|chmod|clang-format|cp|dart|docker|dotnet|find|flutter|gh|git|go|gofmt|gofumpt|goimports|isort|kill|ln|logger|mix|mkdir|mktemp|mv|notify-send|open|osascript|paplay|pip3?|rm|rmdir|rubocop|ruff|rustfmt|say|sed|shfmt|sqlite3|swift-?format|terminal-notifier|terraform|tmux|touch|(npm|pnpm|yarn|bun|uv) (ci|i|install|sync))( |$)/;

/** These pass on what they read, or a part of it. */
export const PASSES_ON = /^(head|tail|tee|tr -d \S+$)( |$)/;

export const SHELLS = /^(sh|bash|dash)$/;
export const SCRIPT_RUNNERS = /^(node|bun|deno|tsx|ts-node)$/;
