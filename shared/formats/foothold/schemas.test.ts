import { expect, it } from 'vitest'
import { toJSONSchema } from 'zod/mini'
import { worldSchema } from '../world/world-file'
import { levelSchema } from './level-schema'
import { profileSchema } from './profile-file'
import { projectSchema } from './project-file'

// After changing a schema, publish it with `npx vitest run schemas --update`.
it.each([
  ['level', levelSchema],
  ['profile', profileSchema],
  ['project', projectSchema],
  ['world', worldSchema],
])('publishes the current %s schema', async (kind, schema) => {
  const published = { title: `Foothold ${kind}`, ...toJSONSchema(schema, { io: 'input' }) }
  await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot(
    `../../../docs/schemas/${kind}.schema.json`,
  )
})
