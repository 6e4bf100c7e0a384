export const SANDBOX_MODES = ['workspace-write', 'read-only', 'danger-full-access'] as const;
export const APPROVAL_POLICIES = ['on-request', 'never'] as const;
