import { execFileSync } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { chromium, type Browser } from '@playwright/test'

/** Launches the `chromium` on the PATH. */
export const launchBrowser = ({ headless = true } = {}): Promise<Browser> =>
  chromium.launch({ executablePath: String(execFileSync('which', ['chromium'])).trim(), headless })

/** Returns the first match of `pattern` in the lines of `stream`. Throws if the stream ends without one. */
export async function waitForOutput(stream: Readable, pattern: RegExp): Promise<string> {
  for await (const line of createInterface(stream)) if (pattern.test(line)) return pattern.exec(line)![0]
  throw new Error(`The stream ended with no line matching ${pattern}`)
}
