// A headless run is faster than real time and draws nothing. In the private copy, the calls that would show this are
// redirected to the driver. Line numbers stay the same.

/** Hidden, so that Godot does not import it. */
export const DRIVER_DIRECTORY = '.foothold'
/** Equals `ON_SCREEN_META` in driver/screen.gd. */
const ON_SCREEN_META = 'foothold_is_on_screen'

const COMMENT_OR_STRING_PATTERN = /#.*|"""[^]*?"""|'''[^]*?'''|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/g
const CLOCK_PATTERN = /(?<![\w.$%/])Time(?=\s*\.\s*get_(?:ticks_[mu]sec|unix_time_from_system)\b)/g
/** A seed keeps the real clock, so that random motion still differs between runs. */
const SEED_PATTERN = /seed/i
const ON_SCREEN_CALL_PATTERN = /(?<=\.)is_on_screen\(\s*\)/g
/** Another receiver may be a script that defines its own `is_on_screen`. */
const NOTIFIER_RECEIVER_PATTERN = /(notif|enabler|visib|screen)[\w"')]*\.$/i
const BUILT_IN_SCRIPT_PATTERN = /(?<=^script\/source = ")[^"\\]*(?:\\[^][^"\\]*)*/gm

const getLineBefore = (source: string, index: number) => source.slice(source.lastIndexOf('\n', index) + 1, index)

/** Like `String.replace`, but skips comments and strings, and the matches whose preceding text `isPatched` rejects. */
function replaceInCode(source: string, pattern: RegExp, replacement: string, isPatched: (prefix: string) => boolean) {
  const code = source.replace(COMMENT_OR_STRING_PATTERN, (text) => ' '.repeat(text.length))
  return source.replace(pattern, (match, index: number) =>
    code.startsWith(match, index) && isPatched(getLineBefore(source, index)) ? replacement : match,
  )
}

function patchScript(source: string): string {
  const clock = `preload("res://${DRIVER_DIRECTORY}/clock.gd")`
  const patched = replaceInCode(source, CLOCK_PATTERN, clock, (prefix) => !SEED_PATTERN.test(prefix))
  return replaceInCode(patched, ON_SCREEN_CALL_PATTERN, `has_meta("${ON_SCREEN_META}")`, (prefix) =>
    NOTIFIER_RECEIVER_PATTERN.test(prefix),
  )
}

function patchBuiltInScript(escapedSource: string): string {
  const source = escapedSource.replace(/\\(["\\nt])/g, (escape) => JSON.parse(`"${escape}"`))
  const patched = patchScript(source)
  return patched === source ? escapedSource : patched.replace(/["\\]/g, '\\$&')
}

export const mayContainScript = (path: string): boolean => /\.(gd|tscn|tres)$/i.test(path)

/** Patches `text`, which is the content of the script, scene or resource `path`. */
export const patchFileScripts = (path: string, text: string): string =>
  /\.gd$/i.test(path) ? patchScript(text) : text.replace(BUILT_IN_SCRIPT_PATTERN, patchBuiltInScript)
