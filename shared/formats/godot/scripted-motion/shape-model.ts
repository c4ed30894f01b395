import { MethodTable } from '../../gdscript/instance'
import { createVector, getNumber, ScriptObject, Vector, type Value } from '../../gdscript/values'
import { GodotConstructorCall, type GodotValue } from '../resource-text'
import { toScriptValue } from '../scene-scripts'

const DEFAULT_RECTANGLE_SIZE = 20

/** A Shape2D resource, whose dimensions a script may set. */
export class ShapeModel extends ScriptObject {
  private readonly writtenValues = new Map<string, Value>()

  constructor(
    readonly type: string,
    private readonly savedProperties: ReadonlyMap<string, GodotValue> = new Map(),
  ) {
    super()
  }

  get isWritten(): boolean {
    return this.writtenValues.size > 0
  }

  getMember(name: string): Value {
    if (this.writtenValues.has(name)) return this.writtenValues.get(name)
    const defaultValue = name === 'size' ? createVector(DEFAULT_RECTANGLE_SIZE, DEFAULT_RECTANGLE_SIZE) : undefined
    return toScriptValue(this.savedProperties.get(name)) ?? defaultValue
  }

  override setMember(name: string, value: Value): void {
    if (['size', 'radius', 'height'].includes(name)) this.writtenValues.set(name, value)
  }

  callMethod(name: string, [argument]: Value[]): Value {
    if (name.startsWith('set_')) this.setMember(name.slice('set_'.length), argument)
    return name === 'duplicate' ? this : undefined
  }

  /** Its properties as a scene stores them. Undefined if the script has made one unknown. */
  getProperties(): Map<string, GodotValue> | undefined {
    const properties = new Map(this.savedProperties)
    for (const [name, value] of this.writtenValues) {
      const storedValue = toGodotValue(value)
      if (storedValue === undefined) return undefined
      properties.set(name, storedValue)
    }
    return properties
  }
}

/** Undefined unless `value` is a known number, vector or Boolean. */
export function toGodotValue(value: Value): GodotValue | undefined {
  if (!(value instanceof Vector)) return typeof value === 'boolean' ? value : getNumber(value)
  return value.x && value.y && new GodotConstructorCall('Vector2', [value.x.value, value.y.value])
}

export const createShapeClass = (type: string): Value =>
  new MethodTable((method) => (method === 'new' ? new ShapeModel(type) : undefined))
