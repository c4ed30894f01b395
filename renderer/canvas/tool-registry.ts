import type { Tool } from './tool'

let registeredTools: readonly Tool[] = []

/** Called once, before any store is created. The tool with the lowest `order` is the default. */
export function registerTools(tools: readonly Tool[]): void {
  registeredTools = tools.toSorted((a, b) => a.order - b.order)
}

export const getTools = (): readonly Tool[] => registeredTools

export const getToolById = (id: string | null): Tool => getTools().find((tool) => tool.id === id) ?? getTools()[0]
