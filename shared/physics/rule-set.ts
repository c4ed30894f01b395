import type { Point } from '../level/level'
import type { Obstacle } from './obstacle-index'
import type { Player } from './player'
import type { Simulation } from './simulation'
import type { SimulationRule, TickInput } from './simulation-rule'

type Hook<Name extends keyof SimulationRule> = NonNullable<SimulationRule[Name]>

/** The rules of a world's active mechanics, grouped by hook. Each group is in registration order. */
export class RuleSet {
  /** False if the rules act only on contact. A tick then skips the other hooks. */
  readonly hasTickHooks: boolean
  readonly contactFlags: number = 0
  readonly hurtboxFlags: number = 0
  readonly getProfile: SimulationRule['getProfile']
  private readonly contactHooks: { flags: number; onContact: Hook<'onContact'> }[] = []
  private readonly tickStartHooks: Hook<'onTickStart'>[]
  private readonly beforeMoveHooks: Hook<'beforeMove'>[]
  private readonly adjustMoveHooks: Hook<'adjustMove'>[]
  private readonly placementHooks: Hook<'onPlaced'>[]
  private readonly afterMoveHooks: Hook<'afterMove'>[]
  private readonly afterContactHooks: Hook<'afterContact'>[]
  private readonly controlHooks: Hook<'isControlling'>[]
  private readonly supportHooks: Hook<'isSupporting'>[]
  private readonly presenceHooks: Hook<'isPresent'>[]
  private readonly offsetHooks: Hook<'getOffset'>[]

  constructor(simulation: Simulation) {
    const rules: SimulationRule[] = []
    for (const mechanic of simulation.world.activeMechanics) {
      const rule = mechanic.simulate?.(simulation) ?? {}
      rules.push(rule)
      this.hurtboxFlags |= mechanic.hurtboxFlags ?? 0
      if (!rule.onContact) continue
      this.contactFlags |= mechanic.flags
      this.contactHooks.push({ flags: mechanic.flags, onContact: rule.onContact })
    }
    this.tickStartHooks = rules.flatMap((rule) => rule.onTickStart ?? [])
    this.beforeMoveHooks = rules.flatMap((rule) => rule.beforeMove ?? [])
    this.adjustMoveHooks = rules.flatMap((rule) => rule.adjustMove ?? [])
    this.placementHooks = rules.flatMap((rule) => rule.onPlaced ?? [])
    this.afterMoveHooks = rules.flatMap((rule) => rule.afterMove ?? [])
    this.afterContactHooks = rules.flatMap((rule) => rule.afterContact ?? [])
    this.controlHooks = rules.flatMap((rule) => rule.isControlling ?? [])
    this.supportHooks = rules.flatMap((rule) => rule.isSupporting ?? [])
    this.presenceHooks = rules.flatMap((rule) => rule.isPresent ?? [])
    this.offsetHooks = rules.flatMap((rule) => rule.getOffset ?? [])
    this.getProfile = rules.find((rule) => rule.getProfile)?.getProfile
    this.hasTickHooks = rules.some((rule) => Object.keys(rule).some((hook) => hook !== 'onContact'))
  }

  /** Returns true if a rule has moved the player in place of the model. */
  startTick(player: Player, input: TickInput): boolean {
    const hooks = this.tickStartHooks
    for (let index = 0; index < hooks.length; index++) if (hooks[index](player, input)) return true
    return false
  }

  prepareMove(player: Player, input: TickInput): void {
    const hooks = this.beforeMoveHooks
    for (let index = 0; index < hooks.length; index++) hooks[index](player, input)
  }

  adjustMove(player: Player, move: { dx: number; dy: number }): void {
    const hooks = this.adjustMoveHooks
    for (let index = 0; index < hooks.length; index++) hooks[index](player, move)
  }

  finishPlacement(player: Player): void {
    for (const onPlaced of this.placementHooks) onPlaced(player)
  }

  finishMove(player: Player, dy: number): void {
    const hooks = this.afterMoveHooks
    for (let index = 0; index < hooks.length && player.outcome === 'playing'; index++) hooks[index](player, dy)
  }

  applyContacts(player: Player, flags: number, isDescending: boolean): void {
    for (const hook of this.contactHooks)
      if (flags & hook.flags && player.outcome === 'playing') hook.onContact(player, flags, isDescending)
  }

  /** Returns true if a rule has changed the box of a living player. */
  finishTick(player: Player): boolean {
    const hooks = this.afterContactHooks
    for (let index = 0; index < hooks.length && player.outcome === 'playing'; index++)
      if (hooks[index](player)) return true
    return false
  }

  isPresent(obstacle: Obstacle, player: Player): boolean {
    const hooks = this.presenceHooks
    for (let index = 0; index < hooks.length; index++) if (!hooks[index](obstacle, player)) return false
    return true
  }

  getOffset(obstacle: Obstacle, player: Player): Point | null {
    const hooks = this.offsetHooks
    for (let index = 0; index < hooks.length; index++) {
      const offset = hooks[index](obstacle, player)
      if (offset) return offset
    }
    return null
  }

  isControlling(player: Player): boolean {
    return this.controlHooks.some((isControlling) => isControlling(player))
  }

  isSupporting(player: Player): boolean {
    const hooks = this.supportHooks
    for (let index = 0; index < hooks.length; index++) if (hooks[index](player)) return true
    return false
  }
}
