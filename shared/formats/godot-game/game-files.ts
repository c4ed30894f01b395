import { dirname, join } from '../../paths'
import { LIMITS } from '../../limits'
import { GODOT_PROJECT_FILE, readText, type FileSource } from '../common/source'
import type { ScriptChain, ScriptFile } from '../gdscript/instance'
import { parseScript } from '../gdscript/parse-script'
import { findClassName } from '../godot/project-scripts'
import { parseProjectSettings, type ProjectSetting } from '../godot/project-settings'
import { GodotProject } from '../godot/read-resources'
import { ReferenceResolver } from '../map/references'
import { CSharpSources } from './csharp-sources'
import { readsInput, SceneSurvey, summariseScene, type SceneSummary } from './scene-survey'

const MAX_SCRIPT_BYTES = 2 ** 18

const comparePaths = new Intl.Collator('en', { numeric: true }).compare

/** The settings, scripts and scenes of a Godot project. Paths are relative to its directory. */
export class GameFiles {
  readonly project: GodotProject
  readonly scriptTexts = new Map<string, string>()
  readonly csharpSources = new CSharpSources()
  private readonly scripts = new Map<string, ScriptFile>()
  private readonly pathsByClassName = new Map<string, string>()
  private readonly scriptPathsByUid = new Map<string, string>()
  private readonly sceneSummaries = new Map<string, SceneSummary>()

  private constructor(
    private readonly references: ReferenceResolver,
    readonly settings: Map<string, ProjectSetting>,
  ) {
    this.project = new GodotProject(references)
  }

  static async load(directory: string, source: FileSource): Promise<GameFiles> {
    const projectPath = join(directory, GODOT_PROJECT_FILE)
    const settings = parseProjectSettings(await readText(source, projectPath))
    const references = new ReferenceResolver(projectPath, source)
    const paths = (await references.findProjectFiles('godot')).sort(comparePaths)
    const files = new GameFiles(references, settings)
    for (const path of paths)
      if (path.endsWith('.gd')) files.addScript(path, await references.readHeader(path, MAX_SCRIPT_BYTES))
      else if (path.endsWith('.gd.uid'))
        files.scriptPathsByUid.set((await files.readText(path)).trim(), path.slice(0, -'.uid'.length))
      else if (path.endsWith('.cs')) files.csharpSources.addFile(path, await files.readText(path))
      else if (path.endsWith('.tscn'))
        files.sceneSummaries.set(path, summariseScene(await references.readHeader(path, LIMITS.fileBytes)))
    return files
  }

  addScript(path: string, text: string): void {
    this.scriptTexts.set(path, text)
    const className = findClassName(text)
    if (className) this.pathsByClassName.set(className, path)
  }

  isInputScript = (path: string): boolean => readsInput(this.scriptTexts.get(path) ?? '')

  surveyScenes(): SceneSurvey {
    return new SceneSurvey(this.sceneSummaries, this.isInputScript)
  }

  /** Resolves the `uid://` or `res://` path of a scene, a resource or a script. */
  async resolvePath(reference: string): Promise<string> {
    if (!reference.startsWith('uid://')) return reference.replace('res://', '')
    for (const [path, { uid }] of this.sceneSummaries) if (uid === reference) return path
    return this.scriptPathsByUid.get(reference) ?? this.project.resolveReference(reference)
  }

  /** Empty if the file cannot be read. */
  readText(path: string): Promise<string> {
    return this.references.readHeader(path, MAX_SCRIPT_BYTES)
  }

  /** Finds a script by its class name, by its uid, or by its path as written in the script `referrerPath`. */
  findScriptPath(reference: string, referrerPath: string): string | undefined {
    const path =
      this.pathsByClassName.get(reference) ??
      this.scriptPathsByUid.get(reference) ??
      (reference.startsWith('res://') ? reference.slice('res://'.length) : join(dirname(referrerPath), reference))
    return this.scriptTexts.has(path) ? path : undefined
  }

  private findScriptFile(reference: string, referrerPath: string): ScriptFile | undefined {
    const path = this.findScriptPath(reference, referrerPath)
    if (path === undefined) return undefined
    if (!this.scripts.has(path)) this.scripts.set(path, { path, tree: parseScript(this.scriptTexts.get(path)!) })
    return this.scripts.get(path)
  }

  findScript = (reference: string, referrerPath = '.'): ScriptChain => {
    const script = this.findScriptFile(reference, referrerPath)
    return script ? this.getChain(script) : []
  }

  getChain = (script: ScriptFile): ScriptChain => {
    const chain = [script]
    for (const { path, tree } of chain) {
      const base = this.findScriptFile(tree.baseName, path)
      if (base && !chain.includes(base)) chain.push(base)
    }
    return chain
  }
}
