<script setup lang="ts">
import { getFullLabel, isModal, KEYMAP_NAMES, KEYMAPS, MENUS, type Command } from '@renderer/workbench/command'
import { getKeyBinding, getDefaultKeys, formatKey, MOUSE_BINDINGS } from '@renderer/workbench/keys'
import { isPlayerKey } from '@renderer/features/playtest/controls'
import { useCommands } from '@renderer/workbench/command-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { closeDialog } from '@renderer/workbench/dialogs'
import { searchItems } from '@renderer/workbench/fuzzy-search'
import { RotateCcw } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const RESERVED_KEYS: Record<string, string | undefined> = { Space: 'panning', Tab: 'moving the focus' }

const commands = useCommands()
const settings = useSettings()
const query = ref('')
const showsUnbound = ref(false)
const recordingCommand = shallowRef<Command | null>(null)
const notice = ref('')
const keymapOptions = KEYMAPS.map((value) => ({ value, label: KEYMAP_NAMES[value] }))

const groups = computed(() => {
  const listedCommands =
    showsUnbound.value || query.value
      ? commands.allCommands
      : commands.allCommands.filter(
          (command) => getDefaultKeys(command, settings.keymap).length || commands.customBindings[command.id],
        )
  const matches = searchItems(
    listedCommands,
    query.value,
    (command) => `${getFullLabel(command)} ${commands.formatShortcut(command.id)}`,
  )
  return [...new Set(['Tools', 'Play', 'Edit', ...MENUS, 'Other'])]
    .map((name) => ({
      name,
      groupCommands: matches.filter(({ menu }) => (menu?.split('/')[0] ?? 'Other') === name),
    }))
    .filter(({ groupCommands }) => groupCommands.length)
})
const mouseBindings = computed(() =>
  searchItems(MOUSE_BINDINGS[settings.keymap], query.value, (mouseBinding) => mouseBinding.join(' ')),
)

function captureBinding(event: KeyboardEvent, command: Command): void {
  if (recordingCommand.value !== command) return
  event.preventDefault()
  event.stopPropagation()
  const binding = getKeyBinding(event)
  if (!binding) return
  recordingCommand.value = null
  if (binding === 'Escape') return
  const isPlayCommand = isModal(command) || command.menu === 'Play'
  const reservedUse = RESERVED_KEYS[binding] ?? (isPlayCommand && isPlayerKey(event) && 'moving the player')
  if (reservedUse) {
    notice.value = `${formatKey(binding)} is kept for ${reservedUse}.`
    return
  }
  const conflictingCommands = commands.rebindKey(command, binding === 'Backspace' ? null : binding)
  notice.value = conflictingCommands.length
    ? `${formatKey(binding)} was taken from “${conflictingCommands.map(getFullLabel).join('”, “')}”.`
    : ''
}

function resetBinding({ id }: Command): void {
  commands.customBindings = Object.fromEntries(
    Object.entries(commands.customBindings).filter(([otherId]) => otherId !== id),
  )
}
</script>

<template>
  <BaseDialog open title="Keyboard shortcuts" :width="980" @update:open="closeDialog">
    <div class="row">
      <TextField v-model="query" live class="grow" label="Search shortcuts" placeholder="Search" />
      <span class="muted keymap">Commands without a key</span>
      <SwitchField v-model="showsUnbound" label="Commands without a key" />
      <span class="muted keymap">Keymap</span>
      <SegmentedField v-model="settings.keymap" label="Keymap" :options="keymapOptions" />
    </div>
    <div class="scroller">
      <div class="sheet">
        <section v-if="mouseBindings.length">
          <h3 class="caption">Mouse</h3>
          <div v-for="[action, gesture] in mouseBindings" :key="action" class="line row">
            <span class="grow truncate">{{ action }}</span>
            <kbd>{{ gesture }}</kbd>
          </div>
        </section>
        <section v-for="{ name, groupCommands } in groups" :key="name">
          <h3 class="caption">{{ name }}</h3>
          <div v-for="command in groupCommands" :key="command.id" class="line row">
            <span class="grow truncate" :title="getFullLabel(command)">{{ getFullLabel(command) }}</span>
            <IconButton
              v-if="commands.customBindings[command.id]"
              :icon="RotateCcw"
              :size="12"
              :label="`Reset ${command.label}`"
              @click="resetBinding(command)"
            />
            <button
              type="button"
              :aria-label="`Change the key for ${getFullLabel(command)}`"
              :title="commands.getKeys(command).map(formatKey).join(' or ')"
              :aria-pressed="recordingCommand === command"
              @click="recordingCommand = command"
              @blur="recordingCommand = null"
              @keydown="captureBinding($event, command)"
            >
              <kbd>{{ recordingCommand === command ? 'Press a key' : commands.formatShortcut(command.id) || '—' }}</kbd>
            </button>
          </div>
        </section>
      </div>
    </div>
    <template #footer>
      <span class="grow muted" aria-live="polite">
        {{
          recordingCommand ? 'Esc cancels, and Backspace leaves it with no key.' : notice || 'Click a key to change it.'
        }}
      </span>
      <BaseButton :disabled="!Object.keys(commands.customBindings).length" @click="commands.customBindings = {}"
        >Reset all</BaseButton
      >
    </template>
  </BaseDialog>
</template>

<style scoped>
.keymap {
  margin-left: 16px;
}
.scroller {
  height: 540px;
  margin: 0 -20px -18px;
  padding: 0 20px;
  overflow-y: auto;
}
.sheet {
  columns: 3;
  column-gap: 32px;
}
section {
  padding-bottom: 14px;
  break-inside: avoid;
}
h3 {
  padding: 6px 0 4px;
  border-bottom: 1px solid var(--border);
}
.line {
  height: 26px;
}
button:is(:hover, [aria-pressed='true']) kbd {
  border-color: var(--accent);
  color: var(--accent);
}
</style>
