import { InputError } from '../../errors'
import { SeededRandom } from '../../testing/seeded-random'

// prettier-ignore
const EDGE_CASE_VALUES = ['-1', '0', '0.5', '1e999', '4097', '4294967296', 'null', 'true', '""', '[]', '{}', '"__proto__"', '"constructor"']
const EDGE_CASE_STRINGS = [
  '"',
  '\\',
  '\0',
  '\n',
  '\r',
  ',',
  '<',
  '>',
  '[',
  ']',
  '{',
  '}',
  '=',
  '&',
  'é',
  '\n<<<<<<< HEAD\n',
]

type Mutation = (text: string, random: SeededRandom) => string

const spliceText = (text: string, offset: number, length: number, insertion = '') =>
  text.slice(0, offset) + insertion + text.slice(offset + length)

function createReplacementMutation(
  pattern: RegExp,
  replacement: (match: string, random: SeededRandom) => string,
): Mutation {
  return (text, random) => {
    const matches = [...text.matchAll(pattern)]
    const match = matches.at(random.nextInteger(matches.length))
    return match ? spliceText(text, match.index, match[0].length, replacement(match[0], random)) : text
  }
}

/** Half of these preserve valid syntax, so that they reach the checks after the parser. */
const MUTATIONS: Mutation[] = [
  (text, random) => text.slice(0, random.nextInteger(text.length)),
  (text, random) => spliceText(text, random.nextInteger(text.length), 1 + random.nextInteger(20)),
  (text, random) =>
    spliceText(text, random.nextInteger(text.length), random.nextInteger(2), random.pickItem(...EDGE_CASE_STRINGS)),
  (text, random) =>
    spliceText(text, random.nextInteger(text.length), 1, String.fromCharCode(32 + random.nextInteger(95))),
  createReplacementMutation(/-?\d+(\.\d+)?/g, (_, random) => random.pickItem(...EDGE_CASE_VALUES)),
  createReplacementMutation(/"[^"\n]*"/g, (_, random) => random.pickItem(...EDGE_CASE_VALUES)),
  createReplacementMutation(/.*\n/g, () => ''),
  createReplacementMutation(/.*\n/g, (line) => line + line),
]

/** Yields `count` copies of `samples`, each with one to three mutations. */
function* generateMutations(samples: readonly string[], count: number, seed = 1): Generator<string> {
  const random = new SeededRandom(seed)
  for (let index = 0; index < count; index++) {
    let text = samples[index % samples.length]
    for (let remainingChanges = 1 + random.nextInteger(3); remainingChanges > 0; remainingChanges--)
      text = random.pickItem(...MUTATIONS)(text, random)
    yield text
  }
}

/**
 * Calls `read` on `count` mutated samples. Throws if it fails with anything but an InputError with a one-line reason.
 */
export async function fuzzReader(
  samples: readonly string[],
  read: (text: string) => unknown,
  count = 10_000,
): Promise<{ acceptedCount: number; rejectedCount: number }> {
  let rejectedCount = 0
  for (const text of generateMutations(samples, count)) {
    try {
      await read(text)
    } catch (error) {
      if (!(error instanceof InputError) || !/^.+$/.test(error.reason))
        throw new Error(`read() threw something other than an InputError with a one-line reason. Input:\n${text}`, {
          cause: error,
        })
      rejectedCount++
    }
  }
  return { acceptedCount: count - rejectedCount, rejectedCount }
}
