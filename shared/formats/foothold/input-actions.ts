import * as z from 'zod/mini'

const actionSchema = z.optional(z.string().check(z.maxLength(200)))

/** For each button, an input action of a Godot project, a key constant such as `KEY_SPACE`, or "" for none. */
export const inputActionsSchema = z.strictObject({
  left: actionSchema,
  right: actionSchema,
  up: actionSchema,
  down: actionSchema,
  jump: actionSchema,
  run: actionSchema,
  dash: actionSchema,
})
