import { basename } from 'pathe'
import type { Painter } from '@renderer/canvas/painter'
import type { Tool } from '@renderer/canvas/tool'
import type { Command } from '@renderer/workbench/command'
import type { UiContribution } from '@renderer/workbench/ui'

/** Sorts by file name, so that contributions of equal `order` keep their sequence when a file changes directory. */
function listModules<Module>(modulesByPath: Record<string, Module>): Module[] {
  const paths = Object.keys(modulesByPath).sort((a, b) => (basename(a) < basename(b) ? -1 : 1))
  return paths.map((path) => modulesByPath[path])
}

export const UIS = listModules(import.meta.glob<UiContribution>('../**/*.ui.ts', { eager: true, import: 'default' }))

export const TOOLS = listModules(import.meta.glob<Tool>('../**/*.tool.ts', { eager: true, import: 'default' }))

export const PAINTERS = listModules(import.meta.glob<Painter>('../**/*.painter.ts', { eager: true, import: 'default' }))

export const COMMANDS = listModules(
  import.meta.glob<Record<string, Command | Command[]>>('../**/*.commands.ts', { eager: true }),
).flatMap((exports) => Object.values(exports).flat())
