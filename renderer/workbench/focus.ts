/**
 * Blurs a control after pointer input, so that Enter and Space reach the canvas instead of activating the control
 * again. A control that was focused by keyboard keeps the focus.
 */
export function installClickBlurListeners(): void {
  let isPointerInput = false
  const createBlurListener = (selector: string) => () => {
    const focusedElement = document.activeElement
    if (!isPointerInput || !(focusedElement instanceof HTMLElement) || !focusedElement.matches(selector)) return
    if (!focusedElement.closest('[role=dialog], [role=menu], [aria-haspopup]')) focusedElement.blur()
  }
  window.addEventListener('pointerdown', () => (isPointerInput = true), { capture: true })
  window.addEventListener('keydown', () => (isPointerInput = false), { capture: true })
  window.addEventListener('click', createBlurListener('button, summary, [role=tab]'))
  window.addEventListener('change', createBlurListener('select'))
}
