import { MethodTable } from '../../gdscript/instance'
import { callValueMethod } from '../../gdscript/builtins'
import { createVector, Scalar, ScriptObject, type Value } from '../../gdscript/values'

const HELD_QUERY_PATTERN = /^is_(action|key|physical_key|key_label|mouse_button)_pressed$/
/** Joins the names of actions that one key triggers together. */
export const ACTION_SEPARATOR = '\n'

/** Models the singleton `Input`. A key constant, such as `KEY_SPACE`, is an action of that name. */
export class InputModel extends ScriptObject {
  private heldActions: readonly string[] = []
  private previousActions: readonly string[] = []

  /** `queriedActions` collects each action that a script asks about. */
  constructor(private readonly queriedActions: Set<string>) {
    super()
  }

  /** Starts a tick, and returns an InputEvent for each action that changed. */
  holdActions(combinedActions: readonly string[]): Value[] {
    const actions = combinedActions.flatMap((action) => action.split(ACTION_SEPARATOR))
    const previousActions = (this.previousActions = this.heldActions)
    this.heldActions = actions
    return [
      ...actions.filter((action) => !previousActions.includes(action)).map((action) => this.createEvent(action, true)),
      ...previousActions.filter((action) => !actions.includes(action)).map((action) => this.createEvent(action, false)),
    ]
  }

  private createEvent(action: string, isPressed: boolean): Value {
    const callMethod = (name: string, [queriedAction]: Value[]): Value => {
      if (typeof queriedAction === 'string') this.queriedActions.add(queriedAction)
      if (name === 'is_action') return queriedAction === action
      if (name === 'is_action_pressed') return queriedAction === action && isPressed
      if (name === 'is_action_released') return queriedAction === action && !isPressed
      return name === 'is_pressed' ? isPressed : name === 'is_echo' ? false : undefined
    }
    return new MethodTable(callMethod, (name) => (name === 'pressed' ? isPressed : undefined))
  }

  getMember(): Value {
    return undefined
  }

  callMethod(name: string, args: Value[]): Value {
    const actions = args.filter((arg) => typeof arg === 'string')
    if (!actions.length) return undefined
    for (const action of actions) this.queriedActions.add(action)
    const [first, second, third, fourth] = actions.map((action) => Number(this.heldActions.includes(action)))
    const wasHeld = this.previousActions.includes(actions[0])
    if (HELD_QUERY_PATTERN.test(name)) return first > 0
    if (name === 'is_action_just_pressed') return first > 0 && !wasHeld
    if (name === 'is_action_just_released') return first === 0 && wasHeld
    if (name === 'get_action_strength' || name === 'get_action_raw_strength') return new Scalar(first)
    if (name === 'get_axis' && actions.length === 2) return new Scalar(second - first)
    if (name !== 'get_vector' || actions.length < 4) return undefined
    return callValueMethod(createVector(second - first, fourth - third), 'limit_length', [])
  }
}
