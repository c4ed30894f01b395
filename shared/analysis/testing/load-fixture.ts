import { parseLevelFile } from '../../formats/foothold/level-file'
import type { Level } from '../../level/level'

const FIXTURES = import.meta.glob<string>('./fixtures/*.level.json', { query: '?raw', import: 'default', eager: true })

export const loadFixture = (name: string): Level => parseLevelFile(FIXTURES[`./fixtures/${name}.level.json`])
