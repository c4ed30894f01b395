import { getPointAt, replayRoute } from '../../analysis/diagnosis/feet-paths'
import { InputError } from '../../errors'
import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import type { GameSession, ProgressListener } from '../game-session'
import type {
  CoinConfirmation,
  GameLevel,
  JumpConfirmation,
  LevelConfirmation,
  LevelProofs,
  ProofFailure,
  RouteConfirmation,
} from './confirmation'
import { isInterference } from './describe-failure'
import { ProofFollower } from './proof-follower'

type Route = NonNullable<LevelProofs['route']>

async function confirmRoute(
  follower: ProofFollower,
  { simulation }: GameLevel,
  route: Route,
  onLeg: (fraction: number) => void,
): Promise<RouteConfirmation> {
  const {
    confirmedTickCount,
    gameInputs,
    hasExited = false,
    failure,
  } = await follower.follow(route.inputs, undefined, onLeg)
  const path = replayRoute(simulation, { inputs: route.inputs })!
  const getStatus = (pressTick: number): JumpConfirmation['status'] => {
    if (pressTick < confirmedTickCount) return 'confirmed'
    if (pressTick !== failure?.pressTick) return 'untested'
    return isInterference(failure) ? 'interrupted' : 'failed'
  }
  const jumps = route.jumps.map((jump) => ({
    ...jump,
    takeOff: getPointAt(path, jump.pressTick),
    status: getStatus(jump.pressTick),
  }))
  return { isConfirmed: !failure, hasExited, jumps, gameInputs: Uint8Array.from(gameInputs), failure }
}

/** Follows the route and the coins' proofs with the game's own player, in the game's own scene. */
export async function confirmLevel(
  session: GameSession,
  level: GameLevel,
  proofs: LevelProofs,
  onProgress?: ProgressListener,
): Promise<LevelConfirmation> {
  const { tickRate } = level.simulation
  if (tickRate !== session.engine.tickRate)
    throw new InputError(
      `the profile has ${tickRate} ticks per second, and the game has ${session.engine.tickRate}; use the game's own profile`,
    )
  const follower = new ProofFollower(session, level)
  const proofCount = proofs.coins.length + (proofs.route ? 1 : 0)
  const reportRouteProgress = (fraction: number) =>
    onProgress?.({ message: 'Confirming the route', fraction: fraction / proofCount })
  const route = proofs.route && (await confirmRoute(follower, level, proofs.route, reportRouteProgress))

  const isTouched = (coin: Point) => [...follower.touchedCoins].some((touched) => isSamePoint(touched, coin))
  const failures = new Map<Point, ProofFailure | undefined>()
  // The run for a distant coin takes nearer ones on its way, which then need none of their own.
  const coinsByDistance = proofs.coins.toSorted((a, b) => b.inputs.length - a.inputs.length)
  for (const [index, coin] of coinsByDistance.entries()) {
    if (isTouched(coin)) continue
    const fraction = (index + (route ? 1 : 0)) / proofCount
    onProgress?.({ message: `Confirming coin ${index + 1} of ${proofs.coins.length}`, fraction })
    failures.set(coin, (await follower.follow(coin.inputs, coin)).failure)
  }
  const coins = proofs.coins.map((coin): CoinConfirmation => {
    const isConfirmed = isTouched(coin)
    return { x: coin.x, y: coin.y, isConfirmed, failure: isConfirmed ? undefined : failures.get(coin) }
  })
  return { route, coins }
}
