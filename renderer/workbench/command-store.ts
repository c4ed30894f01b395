import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import { isModal, type Command } from './command'
import { isHandledByControl, getDefaultKeys, formatKey, matchesKey } from './keys'
import { reportError } from './notifications'
import { showProgressIfBlocked } from './progress'
import { commitDraft } from './pending-input'
import { usePersistedSetting, useSettings } from './settings-store'

/**
 * Two bindings conflict if their ids are equal. A modal command may share a key with a non-modal one, unless `key`
 * includes `Mod+`.
 */
const getBindingId = (command: Command, key: string) => `${formatKey(key)} ${isModal(command) && !key.includes('Mod+')}`

export const useCommands = defineStore('commands', () => {
  const settings = useSettings()
  const allCommands = shallowRef<Command[]>([])
  const commandsById = computed(() => new Map(allCommands.value.map((command) => [command.id, command])))
  const customBindings = usePersistedSetting<Record<string, string[]>>('keys', {})

  const findCommand = (id: string) => commandsById.value.get(id)
  const isEnabled = (command: Command) => command.isEnabled?.() ?? true
  const customBindingIds = computed(
    () =>
      new Set(
        allCommands.value.flatMap(
          (command) => customBindings.value[command.id]?.map((key) => getBindingId(command, key)) ?? [],
        ),
      ),
  )
  /** The custom keys of `command`, or else its default keys without those that a custom binding uses. */
  const getKeys = (command: Command) =>
    customBindings.value[command.id] ??
    getDefaultKeys(command, settings.keymap).filter((key) => !customBindingIds.value.has(getBindingId(command, key)))

  /** Binds `key` to `command`, or unbinds `command` if `key` is null. Returns the commands that lost `key`. */
  function rebindKey(command: Command, key: string | null): Command[] {
    const isConflicting = (other: Command, boundKey: string) =>
      key !== null && getBindingId(other, boundKey) === getBindingId(command, key)
    const conflictingCommands = allCommands.value.filter(
      (other) => other !== command && getKeys(other).some((boundKey) => isConflicting(other, boundKey)),
    )
    const remainingBindings = conflictingCommands
      .filter(({ id }) => customBindings.value[id])
      .map((other) => [other.id, getKeys(other).filter((boundKey) => !isConflicting(other, boundKey))])
    customBindings.value = {
      ...customBindings.value,
      ...Object.fromEntries(remainingBindings),
      [command.id]: key ? [key] : [],
    }
    return conflictingCommands
  }

  /** The first key of the command `id`, formatted for display, or '' if it has none. */
  function formatShortcut(id: string): string {
    const command = findCommand(id)
    return formatKey((command && getKeys(command)[0]) ?? '')
  }

  async function runCommand(id: string): Promise<void> {
    const command = findCommand(id)
    showProgressIfBlocked()
    try {
      commitDraft()
      if (command && isEnabled(command)) await command.run()
    } catch (error) {
      reportError(error)
    }
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || isHandledByControl(event)) return
    const boundCommands = allCommands.value.filter((command) => getKeys(command).some((key) => matchesKey(event, key)))
    const [selectedCommand] = boundCommands.filter(isEnabled).sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0))
    if (!selectedCommand) return
    event.preventDefault()
    if (!event.repeat || selectedCommand.repeat) void runCommand(selectedCommand.id)
  }

  return {
    allCommands,
    customBindings,
    findCommand,
    isEnabled,
    getKeys,
    rebindKey,
    formatShortcut,
    runCommand,
    handleKey,
  }
})
