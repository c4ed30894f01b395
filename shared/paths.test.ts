import { posix, win32 } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { dirname, join, normalize, relative, resolve } from './paths'

const WINDOWS_ROOTS = ['C:\\', 'D:/', '\\\\nas\\share\\', '//nas/other/', '\\\\wsl.localhost\\Ubuntu\\']
const segments = fc.array(fc.constantFrom('game', 'a b', 'x.tmx', '..', '.'), { maxLength: 4 })
const toForwardSlashes = (path: string) => path.replaceAll('\\', '/')

test.each([
  ['win32', win32, WINDOWS_ROOTS],
  ['posix', posix, ['/']],
] as const)('path operations agree with path.%s', async (_name, reference, roots) => {
  const relativePath = segments.map((names) => names.join(reference.sep))
  const absolutePath = fc.tuple(fc.constantFrom(...roots), relativePath).map((parts) => parts.join(''))
  await fc.assert(
    fc.property(absolutePath, absolutePath, relativePath, (first, second, suffix) => {
      const actual = [
        resolve(first, suffix),
        resolve(first, second),
        resolve(first, `/${suffix}`),
        join(first, suffix),
        normalize(first),
        dirname(resolve(first)),
        relative(first, second),
      ]
      // No relative path leads from one share to another.
      const isSameRoot = reference.parse(first).root === reference.parse(second).root
      const expected = [
        reference.resolve(first, suffix),
        reference.resolve(first, second),
        reference.resolve(first, `/${suffix}`),
        reference.join(first, suffix),
        reference.normalize(first),
        reference.dirname(reference.resolve(first)),
        isSameRoot ? reference.relative(first, second) : reference.resolve(second),
      ]
      expect(actual).toEqual(expected.map(toForwardSlashes))
    }),
    { seed: 1, numRuns: 500 },
  )
})
