// What a file in rules/ may say.

export const RULE_FUNCTIONS = ['prefix_rule', 'network_rule', 'host_executable'];
export const PREFIX_RULE_ARGUMENTS = ['pattern', 'decision', 'match', 'not_match', 'justification'];
export const RULE_DECISIONS = ['allow', 'prompt', 'forbidden'];
