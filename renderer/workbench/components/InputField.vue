<script setup lang="ts" generic="Value extends string | number">
import { useCommands } from '../command-store'
import { showToast } from '../notifications'
import { matchesKey } from '../keys'
import { registerFocusedField, unregisterFocusedField } from '../pending-input'
import { InputError } from '@shared/errors'
import { useTimeoutFn } from '@vueuse/core'
import { computed, onBeforeUnmount, shallowRef, useId, watch, watchEffect } from 'vue'
import { injectFieldErrors, injectFieldTarget } from './field-context'

/** Multiline text is also emitted at this interval during typing, so that crash recovery includes it. */
const AUTOSAVE_INTERVAL_MS = 400

/** Typed text that has not been committed. */
interface Draft {
  text: string
  initialValue: Value
  targetId: string
}

/** The unstyled element behind every text and number field. It displays `modelValue` unless there is a draft. */
const props = defineProps<{
  modelValue: Value
  label: string
  /** Throws an `InputError` for invalid text. */
  parse: (text: string) => Value
  multiline?: boolean
  /** Emits on every keystroke. For state without undo history, such as a filter. Esc does not revert it. */
  live?: boolean
}>()
/** `commit` follows the last update of each valid draft, even if the value did not change. */
const emit = defineEmits<{ 'update:modelValue': [value: Value]; commit: [value: Value] }>()

const commands = useCommands()
const fieldId = useId()
const dialogErrors = injectFieldErrors()
const getTargetId = injectFieldTarget()
const draft = shallowRef<Draft | null>(null)
/** In a dialog, an update on pointerdown could resize it and move the clicked button from under the pointer. */
const isLive = computed(() => props.live || dialogErrors !== null)

const parseResult = computed((): { value?: Value; error?: string } => {
  try {
    return draft.value ? { value: props.parse(draft.value.text) } : {}
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { error: error.message }
  }
})

function emitIfChanged(value: Value | undefined): void {
  if (value !== undefined && value !== props.modelValue) emit('update:modelValue', value)
}

const autosave = useTimeoutFn(() => emitIfChanged(parseResult.value.value), AUTOSAVE_INTERVAL_MS, { immediate: false })

function updateDraft(event: Event): void {
  const text = (event.target as HTMLInputElement).value
  draft.value = { initialValue: props.modelValue, targetId: getTargetId(), ...draft.value, text }
  if (isLive.value) emitIfChanged(parseResult.value.value)
  else if (props.multiline && !autosave.isPending.value) autosave.start()
}

function clearDraft(): void {
  autosave.stop()
  draft.value = null
}

/** For a target that was replaced without user input, as by a change on disk. */
function discardOrphanedDraft(): void {
  const text = draft.value?.text
  clearDraft()
  if (text && !isLive.value)
    showToast(`${props.label}: “${text}” was not applied, because what it was typed for has changed.`, {
      kind: 'warning',
    })
}

function commitDraft(): void {
  if (!draft.value) return
  if (draft.value.targetId !== getTargetId()) return discardOrphanedDraft()
  const { value, error } = parseResult.value
  // A dialog keeps invalid text, and cannot be submitted until it is corrected.
  if (error && dialogErrors) return
  clearDraft()
  if (error) showToast(error, { kind: 'warning' })
  if (value === undefined) return
  emitIfChanged(value)
  emit('commit', value)
}

function revertDraft(): void {
  if (isLive.value) emitIfChanged(draft.value?.initialValue)
  clearDraft()
}

function handleEscape(event: KeyboardEvent): void {
  if (props.live || props.multiline) commitDraft()
  else if (draft.value) {
    revertDraft()
    // Keeps an enclosing dialog open.
    event.stopPropagation()
  }
  if (!dialogErrors) (event.target as HTMLElement).blur()
}

function isUndoShortcut(event: KeyboardEvent): boolean {
  const undoCommand = commands.findCommand('edit.undo')
  if (!undoCommand || !(event.ctrlKey || event.metaKey)) return false
  return commands.getKeys(undoCommand).some((key) => matchesKey(event, key))
}

function handleKey(event: KeyboardEvent): void {
  if (event.isComposing) return
  if (event.key === 'Escape') return handleEscape(event)
  if (event.key === 'Enter' && !props.multiline) return commitDraft()
  if (!draft.value || !isUndoShortcut(event)) return
  // The event propagates to the level's history, which undoes multiline text so that redo can restore it.
  if (props.multiline) return commitDraft()
  event.preventDefault()
  revertDraft()
}

function handleBlur(): void {
  unregisterFocusedField(commitDraft)
  commitDraft()
}

watch(getTargetId, discardOrphanedDraft)
watchEffect(() => {
  const { error } = parseResult.value
  if (error) dialogErrors?.set(fieldId, error)
  else dialogErrors?.delete(fieldId)
})
onBeforeUnmount(() => {
  // Removing the element fires blur, when the owner's handlers may already refer to another target.
  discardOrphanedDraft()
  unregisterFocusedField(commitDraft)
  dialogErrors?.delete(fieldId)
})

/** Removes the draft, and returns its value if it is valid. */
function takeDraftValue(): Value | undefined {
  const { value } = parseResult.value
  clearDraft()
  return value
}
defineExpose({ takeDraftValue })
</script>

<template>
  <component
    :is="multiline ? 'textarea' : 'input'"
    :aria-label="label"
    :aria-invalid="dialogErrors?.has(fieldId) || undefined"
    :spellcheck="multiline"
    :value="draft?.text ?? String(modelValue)"
    @input="updateDraft"
    @focus="registerFocusedField(commitDraft)"
    @blur="handleBlur"
    @keydown="handleKey"
  />
</template>
