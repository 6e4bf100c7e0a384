// Claude Code's keybindings.json. test/clients/claude-parts.test.ts checks these tables against the client.

import { join } from 'node:path';
import { entriesOf, itemsOf, type KeyPath, textOf, type Value, valueAt } from '../../formats/config.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { Layer } from '../model.ts';
import { mapOf, names, orNull, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import type { Start } from '../start.ts';

/** One invalid value makes the client ignore the whole file. */
const KEYBINDINGS: TableShape = {
  keys: {
    bindings: {
      list: {
        keys: { context: 'string', bindings: mapOf(orNull('string')) },
        required: ['context', 'bindings'],
        others: 'any',
      },
    },
  },
  required: ['bindings'],
  others: 'any',
};

export const KEY_CONTEXTS =
  names(`Global Chat Autocomplete Confirmation HeldMessage PermissionPrompt Help ProactivityMenu
  Transcript HistorySearch Task ThemePicker Settings Tabs Attachments Footer AbovePrompt AbovePromptInput
  AbovePromptSelect Pane PaneField MessageSelector DiffDialog DiffPanel FeedbackSurvey SessionTabs ModelPicker
  EffortSlider Select Plugin Scroll Agents VoiceCall`);

const ACTIONS = {
  app: `interrupt exit toggleTodos toggleTranscript toggleBrief toggleReplTab toggleDiffNoiseFilter diffFileListUp
    diffFileListDown toggleDiffPreSession cycleDiffBase closeSession redraw openArtifact toggleTerminal`,
  history: 'search previous next',
  chat: `cancel killAgents cycleMode modelPicker fastMode defaultToNewerModel thinkingToggle workflowKeywordToggle
    submit queueSubmit sendNow reviewOffer newline undo externalEditor stash imagePaste clearInput clearScreen
    increaseEffort decreaseEffort cycleProactivity attentionDown attentionUp`,
  autocomplete: 'accept dismiss previous next',
  confirm: 'yes no previous next nextField previousField cycleMode toggle',
  heldMessage: 'alwaysDeliver',
  permissionPrompt: 'reportUnwanted allowBlocked allowBlockedOnce denyBlocked',
  tabs: 'next previous',
  transcript: 'toggleShowAll exit',
  historySearch: 'next accept cancel execute cycleScope',
  task: 'background',
  theme: 'toggleSyntaxHighlighting editCustom',
  help: 'dismiss',
  attachments: 'next previous remove exit',
  footer: 'up down next previous openSelected clearSelection close dismiss',
  abovePrompt: 'toggle focus next previous press leave highlightNext highlightPrevious',
  pane: 'scrollUp scrollDown pageUp pageDown top bottom grow shrink close next previous',
  diff: 'dismiss previousSource nextSource back previousFile nextFile viewDetails',
  modelPicker: 'decreaseEffort increaseEffort thisSessionOnly',
  effortSlider: 'decreaseEffort increaseEffort toggleUltracode thisSessionOnly adaptive',
  select: 'next previous pageUp pageDown first last accept cancel',
  plugin: 'toggle install favorite cycleMarketplace',
  permission: 'toggleDebug',
  settings: 'search retry periodDay periodWeek fixUsage sortByTokens',
  voice: 'pushToTalk callMute callHangUp',
  scroll: 'pageUp pageDown lineUp lineDown top bottom halfPageUp halfPageDown fullPageUp fullPageDown',
  selection: 'copy clear openLink extendLeft extendRight extendUp extendDown extendLineStart extendLineEnd',
  agents: 'switchView togglePin find nextGroup previousGroup rename setGroup',
  messageSelector: 'up down top bottom select',
  proactivityMenu: 'previousMode nextMode',
  feedbackSurvey: 'bad good fine',
  editor: 'toggle',
  strip: `tabPrevious viewAll previous toggle next new tabNext jump1 jump2 jump3 jump4 jump5 jump6 jump7 jump8
    jump9`,
};

/** Earlier releases wrote these into the file with their other defaults, for features that are gone. */
export const RETIRED_NAMES = names(`Doctor doctor:fix settings:close confirm:toggleExplanation app:toggleTeammatePreview
  app:globalSearch app:quickOpen chat:messageActions`);

export const MODIFIERS = names('ctrl control alt opt option shift meta cmd command super win');
/** The terminal sends these as other keys, or the client keeps them. */
export const RESERVED_KEYS = names('ctrl+c ctrl+d ctrl+m ctrl+[ ctrl+i ctrl+h capslock');
/** Runs a slash command, in the Chat context alone. */
export const COMMAND_ACTION = 'command:';

export function keyActions(): string[] {
  return Object.entries(ACTIONS).flatMap(([group, list]) => names(list).map((name) => `${group}:${name}`));
}

export interface Binding {
  context: string;
  keys: string;
  /** Null takes a default binding away. */
  action: Value;
  path: KeyPath;
}

export function keybindingsLayers({ context, disk, withHome }: Start): Layer[] {
  const files = withHome
    ? readConfigFile(disk, 'claude-keybindings', 'user', join(context.claudeDir, 'keybindings.json'))
    : [];
  return files.map((file) => {
    // An empty file is invalid, but the user loses nothing by it.
    const isEmpty = Object.keys(file.data).every((key) => key.startsWith('$'));
    return layerOf(file, {
      faults: faultsOf(isEmpty ? [] : compareWithShape(file.data, KEYBINDINGS).mismatches.slice(0, 1), 'file'),
    });
  });
}

export function bindingsIn({ data }: Layer): Binding[] {
  return itemsOf(data.bindings).flatMap((block, index) =>
    entriesOf(valueAt(block, ['bindings'])).map(([keys, action]) => ({
      context: textOf(valueAt(block, ['context'])),
      keys,
      action,
      path: ['bindings', index, 'bindings', keys],
    })),
  );
}
