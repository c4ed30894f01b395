import { fromUint8Array, toUint8Array } from 'js-base64'

/** Serialises `message` as JSON for HTTP, encoding each Uint8Array as `{ $bytes: BASE64 }`. */
export function toWire(message: object): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value: unknown) {
    const original = this[key]
    return original instanceof Uint8Array ? { $bytes: fromUint8Array(original) } : value
  })
}

export function fromWire(text: string): unknown {
  return JSON.parse(text, (_key, value) => (typeof value?.$bytes === 'string' ? toUint8Array(value.$bytes) : value))
}
