import { inject, provide, shallowReactive, type InjectionKey } from 'vue'

/** The validation error of each invalid field in a dialog, by field id. */
type FieldErrors = Map<string, string>

const FIELD_ERRORS: InjectionKey<FieldErrors> = Symbol('field errors')
const FIELD_TARGET: InjectionKey<() => string> = Symbol('field target')

export function provideFieldErrors(): FieldErrors {
  const errors = shallowReactive<FieldErrors>(new Map())
  provide(FIELD_ERRORS, errors)
  return errors
}

/** Null outside a dialog. */
export const injectFieldErrors = (): FieldErrors | null => inject(FIELD_ERRORS, null)

/** Identifies the object that descendant fields edit. A draft is committed only under the id that it began with. */
export function provideFieldTarget(getTargetId: () => string): void {
  provide(FIELD_TARGET, getTargetId)
}

export const injectFieldTarget = (): (() => string) => inject(FIELD_TARGET, () => '')
