import { capitaliseFirstLetter, splitCamelCase } from '@shared/text-format'

export const createSelectOptions = <Name extends string>(names: readonly Name[]) =>
  names.map((value) => ({ value, label: capitaliseFirstLetter(splitCamelCase(value)) }))
