import type { UiContribution } from './ui'

export type UiSlot = Exclude<keyof UiContribution, 'setup'>

/** The `order` of an item or command that declares none. */
export const DEFAULT_ORDER = 500

let registeredUis: readonly UiContribution[] = []

/** Called once, before the window mounts. */
export function registerUis(uis: readonly UiContribution[]): void {
  registeredUis = uis
}

export function getUiItems<Slot extends UiSlot>(slot: Slot): NonNullable<UiContribution[Slot]>[number][] {
  return registeredUis.flatMap((ui): NonNullable<UiContribution[Slot]>[number][] => ui[slot] ?? []).sort(compareOrder)
}

export function compareOrder(a: { order?: number }, b: { order?: number }): number {
  return (a.order ?? DEFAULT_ORDER) - (b.order ?? DEFAULT_ORDER)
}
