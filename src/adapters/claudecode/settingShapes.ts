import type { SettingShapes } from '../../domain/Agent';

/** These are the settings that teams commit, and that Claude Code's schema gives no fallback. */
export const SETTING_SHAPES: SettingShapes = {
  boolean: `alwaysThinkingEnabled autoCompactEnabled autoMemoryEnabled disableAllHooks enableAllProjectMcpServers
    fastMode includeCoAuthoredBy includeGitInstructions prefersReducedMotion respectGitignore showThinkingSummaries
    showTurnDuration skipDangerousModePermissionPrompt skipWebFetchPreflight spinnerTipsEnabled todoFeatureEnabled
    verbose enabledPlugins.* sandbox.enabled sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands`,
  string: `$schema agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport language model
    otelHeadersHelper outputStyle plansDirectory attribution.commit attribution.pr statusLine.command`,
  number: 'statusLine.padding',
  count: 'cleanupPeriodDays',
  list: `availableModels claudeMdExcludes companyAnnouncements
    permissions.allow permissions.ask permissions.deny permissions.additionalDirectories sandbox.excludedCommands
    sandbox.network.allowedDomains worktree.symlinkDirectories`,
  object: `enabledPlugins env fileSuggestion modelOverrides permissions pluginConfigs sandbox sandbox.network
    skillOverrides spinnerVerbs statusLine worktree`,
  required: 'statusLine.type statusLine.command fileSuggestion.type spinnerVerbs.mode',
  choices: {
    'permissions.defaultMode': [
      'default',
      'acceptEdits',
      'auto',
      'bypassPermissions',
      'dontAsk',
      'manual',
      'plan',
    ],
    'permissions.disableBypassPermissionsMode': ['disable'],
    'statusLine.type': ['command'],
    'fileSuggestion.type': ['command'],
    'spinnerVerbs.mode': ['append', 'replace'],
    autoUpdatesChannel: ['latest', 'stable', 'rc'],
    defaultShell: ['bash', 'powershell'],
  },
};
