export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${count} ${count === 1 ? singular : plural}`

export const capitaliseFirstLetter = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** Converts `airJumpsLeft` to "air jumps left". */
export const splitCamelCase = (name: string): string => name.replace(/\B[A-Z]/g, ' $&').toLowerCase()

/** Returns the first result of `formatName` that is unused, counting up from `firstNumber`. */
export function findUnusedName(
  formatName: (number: number) => string,
  isUsed: (name: string) => boolean,
  firstNumber = 1,
): string {
  let number = firstNumber
  while (isUsed(formatName(number))) number++
  return formatName(number)
}

/** Returns `cave` for 1, `cave-2` for 2, and so on. */
export const appendNumberSuffix = (stem: string, number: number): string => (number > 1 ? `${stem}-${number}` : stem)
