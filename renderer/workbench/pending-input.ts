/** Commits the draft of the focused field. Null while no field has focus. */
let commitFocusedField: (() => void) | null = null

export function registerFocusedField(commit: () => void): void {
  commitFocusedField = commit
}

export function unregisterFocusedField(commit: () => void): void {
  if (commitFocusedField === commit) commitFocusedField = null
}

/** Commits the focused field's draft, and leaves the focus. Call it before changing what a field edits. */
export function commitDraft(): void {
  commitFocusedField?.()
}

/** Commits the focused field's draft, and removes the focus. */
export function commitAndBlurField(): void {
  commitDraft()
  document.querySelector<HTMLElement>('input:focus, textarea:focus')?.blur()
}

/** Commits a draft before any other handler of a click runs, and disables the browser's own undo stack. */
export function installFieldListeners(): void {
  function finishOnOutsidePointer({ target }: PointerEvent): void {
    const focusedElement = document.activeElement
    if (!commitFocusedField || !focusedElement) return
    const field = focusedElement.closest('label') ?? focusedElement
    if (!field.contains(target as Node)) commitAndBlurField()
  }
  function preventNativeUndo(event: InputEvent): void {
    if (event.inputType.startsWith('history')) event.preventDefault()
  }
  // Many buttons take no focus, so a blur event is not enough.
  window.addEventListener('pointerdown', finishOnOutsidePointer, { capture: true })
  window.addEventListener('beforeinput', preventNativeUndo, { capture: true })
  window.addEventListener('beforeunload', commitDraft, { capture: true })
}
