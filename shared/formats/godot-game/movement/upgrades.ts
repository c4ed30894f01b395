import type { GameData } from '../model/game-data'
import { createUndecoded, type Findings } from './findings'

/** Grades `undecoded` each finding whose value an autoload holds and another script assigns, as a shop does. */
export function markUpgradedFindings(
  findings: Findings,
  data: GameData,
  scriptTexts: ReadonlyMap<string, string>,
): void {
  for (const [parameter, { value, origin }] of Object.entries(findings))
    for (const [autoloadName, { chain }] of data.autoloads) {
      if (!origin?.name || !chain.some(({ path }) => path === origin.file)) continue
      const isAssignment = ([, owner, name]: string[]) => owner === autoloadName && name === origin.name
      const [path] =
        [...scriptTexts].find(([, text]) => [...text.matchAll(/\b(\w+)\.(\w+)\s*[-+*/]?=(?!=)/g)].some(isAssignment)) ??
        []
      if (path) findings[parameter] = createUndecoded(value, `${path} changes it`, origin)
    }
}
