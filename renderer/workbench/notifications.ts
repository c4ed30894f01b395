import { InputError, getErrorMessage } from '@shared/errors'
import { shallowReactive } from 'vue'

export interface Toast {
  text: string
  kind?: 'info' | 'success' | 'warning' | 'error'
  action?: { label: string; run(): unknown }
  /** Disables the timeout. Use only for a risk of data loss that nothing else shows. */
  isPersistent?: boolean
}

export interface DialogChoice<Value extends string = string> {
  value: Value
  label: string
  variant?: 'primary' | 'danger'
}

interface DialogContent {
  title: string
  message?: string
  /** Listed under the message. */
  details?: readonly string[]
  /** Aborting it closes the dialog, which resolves to null. */
  signal?: AbortSignal
}

interface TextEntry {
  label: string
  value?: string
  /** Returns an error message, or null if `text` is valid. */
  validate?(text: string): string | null
}

export interface DialogRequest extends DialogContent {
  choices: readonly DialogChoice[]
  /** Label of the cancel button. Null omits the button. */
  cancel?: string | null
  textEntry?: TextEntry
  /** Called with the chosen value or the entered text, or with null on dismissal. */
  resolve(value: string | null): void
}

const TOAST_DURATION_MS = 4000
const MAX_TOAST_COUNT = 4

const toastTimers = new WeakMap<Toast, ReturnType<typeof setTimeout>>()

export const toasts = shallowReactive<Toast[]>([])
export const dialogRequests = shallowReactive<DialogRequest[]>([])

export function dismissToast(toast: Toast): void {
  if (toasts.includes(toast)) toasts.splice(toasts.indexOf(toast), 1)
}

/** Dismisses every toast whose text equals `text`. */
export function dismissToastByText(text: string | undefined): void {
  toasts.filter((toast) => toast.text === text).forEach(dismissToast)
}

function getToastDurationMs({ kind, action }: Toast): number {
  return TOAST_DURATION_MS * (action || kind === 'warning' || kind === 'error' ? 3 : 1)
}

/** Starts the toast's timeout, or starts it again after `pauseToastTimeout`. */
export function startToastTimeout(toast: Toast): void {
  pauseToastTimeout(toast)
  if (toast.isPersistent) return
  toastTimers.set(
    toast,
    setTimeout(() => dismissToast(toast), getToastDurationMs(toast)),
  )
}

export function pauseToastTimeout(toast: Toast): void {
  clearTimeout(toastTimers.get(toast))
}

export function showToast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const toast = { text, ...options }
  const remainingToasts = toasts.filter((other) => other.text !== text).slice(1 - MAX_TOAST_COUNT)
  toasts.splice(0, toasts.length, ...remainingToasts, toast)
  startToastTimeout(toast)
}

export function reportError(error: unknown): void {
  if (!(error instanceof InputError)) console.error(error)
  showToast(getErrorMessage(error), { kind: 'error' })
}

const enqueueDialog = (request: Omit<DialogRequest, 'resolve'>) =>
  new Promise<string | null>((resolve) => {
    const pendingRequest = { ...request, resolve }
    dialogRequests.push(pendingRequest)
    request.signal?.addEventListener('abort', () => {
      if (dialogRequests.includes(pendingRequest)) dialogRequests.splice(dialogRequests.indexOf(pendingRequest), 1)
      resolve(null)
    })
  })

/** Resolves to the chosen value, or to null if the dialog is dismissed. */
export function promptChoice<const Value extends string>(
  request: DialogContent & { choices: readonly DialogChoice<Value>[]; cancel?: string | null },
): Promise<Value | null> {
  return enqueueDialog(request) as Promise<Value | null>
}

export async function promptConfirmation(
  request: DialogContent & { action?: string; isDestructive?: boolean },
): Promise<boolean> {
  const variant = request.isDestructive ? 'danger' : 'primary'
  const answer = await promptChoice({ ...request, choices: [{ value: 'yes', label: request.action ?? 'OK', variant }] })
  return answer !== null
}

export function promptText(request: DialogContent & TextEntry & { action?: string }): Promise<string | null> {
  const choices = [{ value: 'yes', label: request.action ?? 'OK', variant: 'primary' }] as const
  return enqueueDialog({ ...request, choices, textEntry: request })
}
