import { expandRegion, intersectRegions } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'
import { getSweptBounds } from '@shared/level/shape-index'
import type { Shape } from '@shared/level/shapes'
import type { Obstacle } from '@shared/physics/obstacle-index'
import type { World } from '@shared/physics/world'
import type { PlaytestSession } from '@shared/playtest/session'
import { renderState } from './render-state'
import { getCrumbleStage } from '@shared/mechanics/crumble'

export interface ShapeState {
  shape: Shape
  offset: Point
  isPresent: boolean
}

/** Of a shape that is about to crumble, in cells. */
const SHAKE_AMPLITUDE = 0.05
const SHAKE_RADIANS_PER_TICK = 1.3

const obstaclesByWorld = new WeakMap<World, Obstacle[]>()

/** One obstacle for each shape that is not static. */
function listDynamicObstacles(world: World): Obstacle[] {
  if (!obstaclesByWorld.has(world)) {
    const obstacles = world.obstacles.all.filter(({ isStatic }) => !isStatic)
    obstaclesByWorld.set(world, [...new Map(obstacles.map((obstacle) => [obstacle.shapeIndex, obstacle])).values()])
  }
  return obstaclesByWorld.get(world)!
}

/** The shapes near `region` that are not static, interpolated between two ticks as the player is. */
export function listPlayedShapeStates(session: PlaytestSession, region: Region): ShapeState[] {
  const { currentFrame, index, timeline } = session
  const { simulation } = session.scene
  const { world, tickRate } = simulation
  const previousFrame =
    currentFrame.event === 'spawn' || index === timeline.firstIndex ? currentFrame : timeline.at(index - 1)
  const isNearRegion = ({ shape }: Obstacle) => intersectRegions(expandRegion(getSweptBounds(shape!), 1), region)
  return listDynamicObstacles(world)
    .filter(isNearRegion)
    .map((obstacle) => {
      // `getOffset` reuses the object that it returns.
      const [from, to] = [previousFrame, currentFrame].map(({ player }) => ({
        x: 0,
        y: 0,
        ...simulation.getOffset(obstacle, player.state),
      }))
      const interpolate = (axis: 'x' | 'y') => from[axis] + (to[axis] - from[axis]) * renderState.tickProgress
      const isCrumbling = getCrumbleStage(obstacle, currentFrame.player.state, tickRate) === 'crumbling'
      const shake = isCrumbling ? SHAKE_AMPLITUDE * Math.sin(index * SHAKE_RADIANS_PER_TICK) : 0
      return {
        shape: obstacle.shape!,
        offset: { x: interpolate('x') + shake, y: interpolate('y') },
        isPresent: simulation.isPresent(obstacle, currentFrame.player.state),
      }
    })
}
