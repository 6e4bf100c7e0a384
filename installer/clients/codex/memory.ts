// What Codex reads as instructions.

/** In order of choice. `project_doc_fallback_filenames` follows them in a project. */
export const CODEX_MEMORY_NAMES = ['AGENTS.override.md', 'AGENTS.md'] as const;
/** The default of `project_doc_max_bytes`. */
export const CODEX_PROJECT_BYTES = 32_768;
/** The default of `project_root_markers`. */
export const CODEX_ROOT_MARKERS = ['.git'] as const;
