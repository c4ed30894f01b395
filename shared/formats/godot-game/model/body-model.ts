import { MethodTable } from '../../gdscript/instance'
import { createInteger, createVector, getNumber, Scalar, Vector, type Value } from '../../gdscript/values'
import { NodeModel } from './node-model'

const stripOrigin = (component: Scalar | undefined) => component && new Scalar(component.value)

/** The abstract state of a CharacterBody2D that may have a level floor below it, and a wall to its right. */
export class BodyModel extends NodeModel {
  gravity: Value
  /** The distance down to the floor, and right to the wall. */
  floorDistance = 0
  wallDistance = Infinity
  isOnFloor = true
  isOnWall = false
  /** The velocity of each `move_and_slide` of this tick. */
  moves: Vector[] = []
  /** Each value that `velocity` was assigned on this tick. */
  assignedVelocities: Vector[] = []
  /** Whether a script has changed the collision mask or the position, as one does to drop through a platform. */
  hasBypassedCollision = false
  private velocity = createVector(0, 0)

  /** Removes the origins of the velocity, so that any origin that it has later is that of this tick's change. */
  beginTick(): void {
    this.velocity = new Vector(stripOrigin(this.velocity.x), stripOrigin(this.velocity.y))
    this.moves = []
    this.assignedVelocities = []
  }

  protected override getEngineMember(name: string): Value {
    if (name === 'up_direction') return createVector(0, -1)
    return name === 'velocity' ? this.velocity : super.getEngineMember(name)
  }

  protected override setEngineMember(name: string, value: Value): void {
    if (name === 'velocity') {
      this.velocity = value instanceof Vector ? value : new Vector(undefined, undefined)
      this.assignedVelocities.push(this.velocity)
    } else if (this.isReady && /^(global_)?position$|^collision_mask/.test(name)) this.hasBypassedCollision = true
    else super.setEngineMember(name, value)
  }

  protected override callEngineMethod(name: string, args: Value[]): Value {
    switch (name) {
      case 'move_and_slide':
        return this.moveAndSlide()
      case 'is_on_floor':
        return this.isOnFloor
      case 'is_on_floor_only':
        return this.isOnFloor && !this.isOnWall
      case 'is_on_wall':
        return this.isOnWall
      case 'is_on_wall_only':
        return this.isOnWall && !this.isOnFloor
      case 'is_on_ceiling':
      case 'is_on_ceiling_only':
        return false
      case 'get_gravity':
        return this.gravity
      case 'get_wall_normal':
        return createVector(this.wallDistance === Infinity ? 0 : -1, 0)
      case 'get_floor_normal':
        return createVector(0, -1)
      case 'get_floor_angle':
        return new Scalar(0)
      case 'get_platform_velocity':
        return createVector(0, 0)
      case 'get_real_velocity':
        return this.velocity
      case 'get_slide_collision_count':
        return createInteger(this.listCollisions().length)
      case 'get_slide_collision':
        return this.listCollisions().at(getNumber(args[0]) ?? Infinity)
      case 'get_last_slide_collision':
        return this.listCollisions().at(-1) ?? null
      default:
        return super.callEngineMethod(name, args)
    }
  }

  private listCollisions(): Value[] {
    const normals = [...(this.isOnFloor ? [createVector(0, -1)] : []), ...(this.isOnWall ? [createVector(-1, 0)] : [])]
    return normals.map((normal) => new MethodTable((name) => (name === 'get_normal' ? normal : undefined)))
  }

  private moveAndSlide(): boolean {
    const { x, y } = this.velocity
    this.moves.push(this.velocity)
    const [dx, dy] = [x, y].map((component) => (component?.value ?? 0) * this.context.delta)
    this.isOnFloor = dy >= this.floorDistance
    this.isOnWall = dx > 0 && dx >= this.wallDistance
    this.floorDistance = Math.max(0, this.floorDistance - dy)
    this.wallDistance = Math.max(0, this.wallDistance - dx)
    this.velocity = new Vector(this.isOnWall ? new Scalar(0) : x, this.isOnFloor ? new Scalar(0) : y)
    return this.isOnFloor || this.isOnWall
  }
}
