import { InputError } from '@shared/errors'

// An InputError loses its class and its fields when it is thrown across a worker's boundary, so it is returned as data.

export type WorkerResult<Value> = { value: Value } | { error: Pick<InputError, 'reason' | 'location' | 'code'> }

export async function captureInputError<Value>(promise: Promise<Value>): Promise<WorkerResult<Value>> {
  try {
    return { value: await promise }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { error: { reason: error.reason, location: error.location, code: error.code } }
  }
}

export function unwrapResult<Value>(result: WorkerResult<Value>): Value {
  if ('value' in result) return result.value
  const { reason, location, code } = result.error
  throw new InputError(reason, location, code)
}
