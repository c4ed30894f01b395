import * as z from 'zod/mini'
import { inputActionsSchema } from '../formats/foothold/input-actions'
import { LIMITS } from '../limits'
import type { GameSession } from './game-session'

// `GameSession` as plain data, for the calls from the window to its host.

const MAX_ITEM_COUNT = 10_000

const nameSchema = z.string().check(z.maxLength(4096))
const projectPathSchema = nameSchema.check(
  z.refine((path) => !path.split(/[\\/]/).includes('..'), 'the path must be inside the project'),
)
const vectorSchema = z.object({ x: z.number(), y: z.number() })
const boxSchema = z.extend(vectorSchema, { width: z.number(), height: z.number() })
const createListSchema = <Item extends z.ZodMiniType>(item: Item) => z.array(item).check(z.maxLength(MAX_ITEM_COUNT))
const defineMethod = <Method extends keyof GameSession, Args extends z.ZodMiniType>(method: Method, args: Args) =>
  z.object({ method: z.literal(method), args })

export const gameSetupSchema = z.object({
  tickRate: z.int().check(z.minimum(1), z.maximum(10_000)),
  playerScenePath: z.nullable(projectPathSchema),
  playerOwnScenePath: z.nullable(projectPathSchema),
  playerScriptPath: z.nullable(projectPathSchema),
  actionNames: createListSchema(nameSchema),
  guessedActions: inputActionsSchema,
  configuredActions: inputActionsSchema,
})

const terrainSchema = z.object({
  solids: createListSchema(boxSchema),
  polygons: z.optional(createListSchema(createListSchema(vectorSchema))),
  scenePath: projectPathSchema,
  feet: vectorSchema,
})
const tickCountSchema = z.int().check(z.minimum(1), z.maximum(LIMITS.inputTicks))
const observationSchema = z.object({
  scenePath: projectPathSchema,
  tickCount: tickCountSchema,
  settleTick: tickCountSchema,
  startTickCount: tickCountSchema,
  isPlayerActive: z.boolean(),
  visits: createListSchema(nameSchema),
  visitTickCount: tickCountSchema,
  isAllOnScreen: z.optional(z.boolean()),
})
const inputsSchema = z.array(z.int().check(z.minimum(0), z.maximum(255))).check(z.maxLength(LIMITS.inputTicks))

export const sessionCallSchema = z.discriminatedUnion('method', [
  defineMethod('openLevel', z.tuple([projectPathSchema, z.object({ fallbackFeet: z.optional(vectorSchema) })])),
  defineMethod('openTerrain', z.tuple([terrainSchema])),
  defineMethod('setActions', z.tuple([inputActionsSchema])),
  defineMethod('placePlayer', z.tuple([vectorSchema, vectorSchema])),
  defineMethod('step', z.tuple([inputsSchema, z.object({ stopOnLanding: z.optional(z.boolean()) })])),
  defineMethod('sampleBodies', z.tuple([])),
  defineMethod('observeLevel', z.tuple([observationSchema])),
])
export type SessionCall = z.infer<typeof sessionCallSchema>

/** The properties of a session. */
export type SessionState = Omit<GameSession, SessionCall['method']>

export interface SessionReply {
  value: unknown
  state: SessionState
}

export function getSessionState(session: GameSession): SessionState {
  const { engine, actions, configuredActions, actionNames, playerScenePath, scriptErrors } = session
  return { engine, actions, configuredActions, actionNames, playerScenePath, scriptErrors }
}

export async function executeSessionCall(session: GameSession, { method, args }: SessionCall): Promise<SessionReply> {
  const value: unknown = await Reflect.apply(session[method], session, args)
  return { value, state: getSessionState(session) }
}

/** Creates a session whose calls go through `sendCall`. */
export function createRemoteSession(
  initialState: SessionState,
  sendCall: (call: SessionCall) => Promise<SessionReply>,
): GameSession {
  async function callMethod<Value>(call: SessionCall): Promise<Value> {
    // A caller may pass reactive proxies or objects with further members, and only plain data can be sent.
    const { value, state } = await sendCall(sessionCallSchema.parse(call))
    Object.assign(session, state)
    return value as Value
  }
  const session: GameSession = {
    ...initialState,
    openLevel: (scenePath, options = {}) => callMethod({ method: 'openLevel', args: [scenePath, options] }),
    openTerrain: (request) => callMethod({ method: 'openTerrain', args: [request] }),
    setActions: (actions) => callMethod({ method: 'setActions', args: [actions] }),
    placePlayer: (feet, velocity = { x: 0, y: 0 }) => callMethod({ method: 'placePlayer', args: [feet, velocity] }),
    step: (inputs, options = {}) => callMethod({ method: 'step', args: [Array.from(inputs), options] }),
    sampleBodies: () => callMethod({ method: 'sampleBodies', args: [] }),
    observeLevel: (request) => callMethod({ method: 'observeLevel', args: [request] }),
  }
  return session
}
