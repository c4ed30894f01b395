import { convertTicksToMs } from '../diagnosis/format'

/** The difficulty of a jump's timing, in descending order. */
export type WindowGrade = 'harsh' | 'tight' | 'easy'

/** A window of two frames at 60 Hz needs practice. Most players hit one of over 100 ms. */
export const MAX_HARSH_WINDOW_MS = 34
export const MAX_TIGHT_WINDOW_MS = 100

export function getWindowGrade(windowTicks: number | null, tickRate: number, smallestWindowTicks = 1): WindowGrade {
  if (windowTicks === null) return 'easy'
  const windowMs = convertTicksToMs(windowTicks, tickRate)
  if (windowTicks === 1 || windowTicks < smallestWindowTicks || windowMs <= MAX_HARSH_WINDOW_MS) return 'harsh'
  return windowMs <= MAX_TIGHT_WINDOW_MS ? 'tight' : 'easy'
}
