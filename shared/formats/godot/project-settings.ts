import { InputError } from '../../errors'
import { parseResourceText, type GodotValue } from './resource-text'

export interface ProjectSetting {
  value: GodotValue
  line: number
}

function parseSingleLineValue(text: string): GodotValue | undefined {
  try {
    return parseResourceText(`[section] value=${text}`)[0].properties.get('value')
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** The single-line settings of project.godot, by full name, such as `physics/2d/default_gravity`. */
export function parseProjectSettings(text: string): Map<string, ProjectSetting> {
  const settings = new Map<string, ProjectSetting>()
  let prefix = ''
  text.split(/\r?\n/).forEach((lineText, index) => {
    const sectionName = /^\[([^\]"]+)\]\s*$/.exec(lineText)?.[1]
    if (sectionName) prefix = `${sectionName}/`
    const [, name, valueText] = /^([\w/.]+)\s*=(.*)$/.exec(lineText) ?? []
    const value = name ? parseSingleLineValue(valueText) : undefined
    if (value !== undefined) settings.set(prefix + name, { value, line: index + 1 })
  })
  return settings
}
