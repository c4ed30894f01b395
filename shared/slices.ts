/** Runs a generator to its end, and calls `onYield` between its slices. */
export function runToCompletion<Result>(slices: Generator<void, Result>, onYield?: () => void): Result {
  for (;;) {
    const slice = slices.next()
    if (slice.done) return slice.value
    onYield?.()
  }
}
