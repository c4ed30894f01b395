import { ScriptObject, type Value } from './values'

const MAX_CONNECTION_COUNT = 64

export class Callable extends ScriptObject {
  /** `key` identifies a method, so that a second reference to it can disconnect the first. */
  constructor(
    readonly invoke: (args: Value[]) => Value,
    readonly key: object = invoke,
  ) {
    super()
  }

  getMember(): Value {
    return undefined
  }

  callMethod(name: string, args: Value[]): Value {
    if (name === 'bind') return new Callable((firstArgs) => this.invoke([...firstArgs, ...args]))
    if (name === 'is_valid') return true
    return name === 'call' || name === 'call_deferred' ? this.invoke(args) : undefined
  }
}

export class Signal extends ScriptObject {
  private callables: Callable[] = []
  private continuations: (() => void)[] = []

  /** `isModelled` is false for a signal of the engine that the analysis never emits. */
  constructor(readonly isModelled = true) {
    super()
  }

  addContinuation(resume: () => void): void {
    this.continuations.push(resume)
  }

  emit(args: Value[] = []): void {
    for (const callable of [...this.callables]) callable.invoke(args)
    for (const resume of this.continuations.splice(0)) resume()
  }

  getMember(): Value {
    return undefined
  }

  callMethod(name: string, args: Value[]): Value {
    const [callable] = args
    if (name === 'emit') this.emit(args)
    if (!(callable instanceof Callable)) return undefined
    if (name === 'connect' && this.callables.length < MAX_CONNECTION_COUNT) this.callables.push(callable)
    if (name === 'disconnect') this.callables = this.callables.filter(({ key }) => key !== callable.key)
    return name === 'is_connected' ? this.callables.some(({ key }) => key === callable.key) : undefined
  }
}
