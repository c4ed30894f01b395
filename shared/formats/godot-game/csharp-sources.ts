/** Matches the name of a declared type, or of an extension method. */
const DECLARATION_PATTERN = /\b(?:class|struct|interface|enum|record(?: class| struct)?)\s+(\w+)|(\w+)\s*\(\s*this\s/g

/** The C# files of a project. They refer to each other by name, and one type may be declared in several. */
export class CSharpSources {
  readonly texts = new Map<string, string>()
  private readonly pathsByName = new Map<string, string[]>()

  addFile(path: string, text: string): void {
    this.texts.set(path, text)
    for (const [, typeName, methodName] of text.matchAll(DECLARATION_PATTERN)) {
      const name = typeName ?? methodName
      this.pathsByName.set(name, [...(this.pathsByName.get(name) ?? []), path])
    }
  }

  /** The paths of the files that declare a name in the script `text`, and of those that they depend on. */
  listDependencies(text: string): string[] {
    const findPaths = (code: string) => (code.match(/\w+/g) ?? []).flatMap((name) => this.pathsByName.get(name) ?? [])
    const paths = new Set(this.texts.size > 0 ? findPaths(text) : [])
    for (const path of paths) for (const dependency of findPaths(this.texts.get(path)!)) paths.add(dependency)
    return [...paths]
  }
}
