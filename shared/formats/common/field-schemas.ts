import * as z from 'zod/mini'

export const primitiveSchema = z.union([z.number(), z.boolean(), z.string()], 'expected a number, true, false or text')
export const countSchema = z.int().check(z.minimum(0))
export const createNullableSchema = <Item extends z.ZodMiniType>(item: Item) => z.prefault(z.nullable(item), null)
export const pointFields = { x: z.int(), y: z.int() }
export const boxFields = { x: z.number(), y: z.number(), width: z.number(), height: z.number() }
export const regionFields = {
  ...boxFields,
  width: z.number().check(z.minimum(0)),
  height: z.number().check(z.minimum(0)),
}
