import { SHAPE, SOLID } from '../../level/cells'
import type { Region } from '../../level/level'
import { MIN_PENETRATION } from '../../physics/tolerances'
import type { BoundRule, BoxContact } from '../../state-space/bound-rule'
import { createRowRange, type Intervals } from '../../state-space/cell-flag-index'
import type { PositionBounds } from '../../state-space/position-bounds'
import { getInteriorTop, listSlabBoundaries, selectOutside } from '../../state-space/position-obstacle'
import { StateBoxSet, type BoxMode, type StateBox } from '../../state-space/state-box'
import type { BoundModel } from './bound-model'
import { WallContacts } from './wall-contacts'

interface ContactOptions {
  isGrounded: boolean
  /** The states that the positions have already had on this tick. */
  earlierStateIds: readonly number[]
  /** No tick has ended at these positions, so the rules add their edges but remove nothing. */
  keepsPositions: boolean
}

export const AIRBORNE: ContactOptions = { isGrounded: false, earlierStateIds: [], keepsPositions: false }
export const GROUNDED: ContactOptions = { isGrounded: true, earlierStateIds: [], keepsPositions: false }
export const SPAWNED: ContactOptions = { isGrounded: false, earlierStateIds: [], keepsPositions: true }

const mayBeOnFloor = ({ y1, bottom }: StateBox): boolean => y1 > bottom + 1 - 2 * MIN_PENETRATION

class Contact implements BoxContact {
  intervals: Intervals

  constructor(
    private readonly resolver: ContactResolver,
    readonly box: StateBox,
    readonly flags: number,
    private readonly options: ContactOptions,
  ) {
    this.intervals = [box.x0, box.x1]
  }

  get isGrounded(): boolean {
    return this.options.isGrounded
  }

  get hasChangedState(): boolean {
    return this.options.earlierStateIds.length > 0
  }

  forEachCell(mask: number, visit: (x: number, y: number) => void): void {
    this.resolver.model.cells.forEachCell(this.intervals, this.box, mask, visit)
  }

  forEachCellOrFloor(mask: number, visit: (x: number, y: number) => void): void {
    const { box } = this
    const rows = createRowRange(box.top, mayBeOnFloor(box) ? box.bottom + 1 : box.bottom)
    this.resolver.model.cells.forEachCell(this.intervals, rows, mask, visit)
  }

  changeState(stateId: number, intervals: Intervals): void {
    const { box, resolver, options } = this
    if (intervals.length === 0 || options.earlierStateIds.includes(stateId)) return
    const mode = resolver.model.modes.deriveMode(box.mode, { stateId })
    const changed = { ...options, earlierStateIds: [...options.earlierStateIds, box.mode.stateId] }
    for (let index = 0; index < intervals.length; index += 2)
      resolver.resolveBounds({ x0: intervals[index], x1: intervals[index + 1], y0: box.y0, y1: box.y1 }, mode, changed)
    resolver.model.recorder.isMuted = box.mode.isMuted
  }
}

/**
 * Applies the mechanics' bound rules to boxes at the end of a tick. It is sound if each rule is: every position that
 * no rule removes is passed on, to the spans under it if it is grounded and otherwise to `output`.
 */
export class ContactResolver {
  /** Receives the positions that are still in the air. */
  output = new StateBoxSet()
  /** Muted boxes that overlap these cells continue unmuted. */
  watchedRegion: Region | null = null
  /** Receives every box of living positions, so that tests can check real play against them. */
  onBoxVisited: ((box: StateBox) => void) | null = null
  /** In cells. Beside a sloped shape a box is divided into slabs of this height. */
  maxSlabHeight = Infinity
  readonly walls: WallContacts | null
  private readonly contactRules: { rule: BoundRule; flags: number }[]
  private readonly airborneRules: { rule: BoundRule; flags: number }[]
  private readonly afterContactRules: BoundRule[]
  private readonly contactFlags: number
  private readonly airborneFlags: number
  private readonly floorFlags: number
  /** The flags for which a shape calls a rule. `resolveNearShapes` applies the deadly ones itself. */
  private readonly shapeRuleFlags: number
  private readonly hurtboxFlags: number

  constructor(readonly model: BoundModel) {
    const { rules, mechanics, trajectories } = model
    const entries = rules.map((rule, index) => ({ rule, flags: rule.contactFlags ?? mechanics[index].flags }))
    this.contactRules = entries.filter(({ rule }) => rule.onContact)
    this.airborneRules = entries.filter(({ rule }) => rule.onAirborne)
    this.afterContactRules = rules.filter((rule) => rule.afterContact)
    this.contactFlags = this.contactRules.reduce((mask, { flags }) => mask | flags, 0)
    this.airborneFlags = this.airborneRules.reduce((mask, { flags }) => mask | flags, 0)
    this.shapeRuleFlags = (this.contactFlags | this.airborneFlags) & ~model.combineFlags((each) => each.deadlyFlags)
    this.floorFlags = model.combineFlags((_, index) => rules[index].floorFlags)
    this.hurtboxFlags = model.simulation.traits.hurtbox ? model.combineFlags(({ hurtboxFlags }) => hurtboxFlags) : 0
    this.walls = trajectories.envelope.wall ? new WallContacts(model) : null
  }

  /** Resolves every position of `bounds` that is clear of walls. */
  resolveBounds(bounds: PositionBounds, mode: BoxMode, options = AIRBORNE): void {
    this.model.forEachClearBox(bounds, mode, (box) => this.resolveBox(box, options))
  }

  /** Does not change or keep `box`. */
  resolveBox(box: StateBox, options: ContactOptions): void {
    const { cells, hurtbox, recorder } = this.model
    const { x0, x1, top, bottom, mode } = box
    if (mode.isMuted) this.unmuteWatched(box, options)
    recorder.isMuted = mode.isMuted

    let flags = cells.getOverlappedFlags(x0, x1, top, bottom)
    if (this.floorFlags !== 0 && mayBeOnFloor(box))
      flags |= cells.getOverlappedFlags(x0, x1, bottom + 1, bottom + 1) & this.floorFlags
    if (this.hurtboxFlags !== 0 && hurtbox.exceedsBody)
      flags |= hurtbox.getOuterFlags(box) & (this.hurtboxFlags | SHAPE)

    if (!(flags & SHAPE)) return this.resolveSurvivor(box, flags, options)
    flags |= this.model.shapes.getNearbyFlags(box, mode.stateId, this.shapeRuleFlags)
    this.resolveNearShapes(box, flags, options)
  }

  private resolveSurvivor(box: StateBox, flags: number, options: ContactOptions): void {
    if (flags & this.contactFlags || this.model.states.isTransient(box.mode.stateId))
      this.applyRules(box, flags, options)
    else this.emitBox(box, flags, options.isGrounded)
  }

  /** Removes the positions that a shape kills and, if a rule may act on them, those that are inside a solid one. */
  private resolveNearShapes(box: StateBox, flags: number, options: ContactOptions): void {
    const { shapes, recorder } = this.model
    const { stateId } = box.mode
    const polygons = []
    for (const obstacle of shapes.listDeadly(box, stateId)) {
      recorder.expansion.canDie = true
      if (obstacle.isCertain) polygons.push(shapes.getHitPolygon(obstacle, stateId))
    }
    if (flags & this.contactFlags)
      for (const { polygon, isCertain } of shapes.list(box, stateId, SOLID)) if (isCertain) polygons.push(polygon)
    if (polygons.length === 0 || options.keepsPositions) return this.resolveSurvivor(box, flags, options)

    const part = box.clone()
    const boundaries = listSlabBoundaries(box.y0, box.y1, polygons, this.maxSlabHeight)
    for (let index = 1; index < boundaries.length; index++) {
      part.y0 = boundaries[index - 1]
      part.y1 = boundaries[index]
      part.floorY = polygons.some((polygon) => getInteriorTop(polygon) === part.y1) ? part.y1 : box.floorY
      const outside = selectOutside([box.x0, box.x1], part.y0, part.y1, polygons)
      for (let interval = 0; interval < outside.length; interval += 2) {
        part.x0 = outside[interval]
        part.x1 = outside[interval + 1]
        this.resolveSurvivor(part, flags, options)
      }
    }
  }

  private unmuteWatched(box: StateBox, options: ContactOptions): void {
    const { cells, modes } = this.model
    const { x, y, width, height } = this.watchedRegion!
    if (box.bottom < y || box.top >= y + height) return
    const touching = box.clone()
    touching.x0 = Math.max(box.x0, x - cells.bodyWidth)
    touching.x1 = Math.min(box.x1, x + width)
    touching.mode = modes.deriveMode(box.mode, { isMuted: false })
    const overlaps = cells.getLastColumn(touching.x1) >= x && cells.getFirstColumn(touching.x0) < x + width
    if (touching.x0 <= touching.x1 && overlaps) this.resolveBox(touching, options)
  }

  private applyRules(box: StateBox, flags: number, options: ContactOptions): void {
    const rowBoundaryY = flags & this.hurtboxFlags ? this.model.hurtbox.findRowBoundary(box) : null
    if (rowBoundaryY !== null) {
      const [upper, lower] = [box.clone(), box.clone()]
      upper.y1 = lower.y0 = rowBoundaryY
      this.applyRules(upper, flags, options)
      this.applyRules(lower, flags, options)
      return
    }

    const contact = new Contact(this, box, flags, options)
    for (const entry of this.contactRules) {
      if (flags & entry.flags) entry.rule.onContact!(contact)
      if (options.keepsPositions) contact.intervals = [box.x0, box.x1]
    }
    for (const rule of this.afterContactRules) rule.afterContact!(contact)

    const { intervals } = contact
    const survivor = box.clone()
    for (let index = 0; index < intervals.length; index += 2) {
      survivor.x0 = intervals[index]
      survivor.x1 = intervals[index + 1]
      this.emitBox(survivor, flags, options.isGrounded)
    }
  }

  private emitBox(box: StateBox, flags: number, isGrounded: boolean): void {
    const { nodes, recorder } = this.model
    this.onBoxVisited?.(box)
    if (isGrounded) return nodes.forEachSpan(box, box.mode.stateId, recorder.addEdge)
    if (this.walls && !box.mode.isMuted) this.walls.addBox(box)
    if (flags & this.airborneFlags)
      for (const entry of this.airborneRules)
        if (flags & entry.flags && entry.rule.onAirborne!(box, this.output)) return
    this.output.add(box)
  }

  /** Records that a box falls out of the bottom of the level. */
  resolveFallOut({ x0, mode }: StateBox): void {
    const { recorder, cells } = this.model
    const { edges, width, height } = cells.world
    recorder.isMuted = mode.isMuted
    recorder.expansion.canDie = true
    if (edges.bottom === 'exit') recorder.addGoalEdge(Math.max(0, Math.min(width - 1, Math.round(x0))), height)
  }

  /** Ends a deep fall at the fall boundaries below `box`. */
  resolveFallBoundary(box: StateBox): void {
    const { recorder, nodes } = this.model
    recorder.isMuted = box.mode.isMuted
    nodes.forEachFallBoundary(box, recorder.addEdge)
  }
}
