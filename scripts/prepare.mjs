// npm runs this before it packs, and when it installs from a git URL.
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { installPackages, installIfNeeded, runNpm } from './run.mjs'

/**
 * `npm install --global GIT_URL` runs a second `npm install` in a temporary clone, and that one is global too. It puts
 * a link to the clone where the package is about to be unpacked, and the clone is then deleted. Undo that link, and put
 * back the dependencies that it displaced.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix = '', npm_package_name: name } = process.env
  const packageDirectory = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name)
  if (!basename(process.cwd()).startsWith('git-clone') || !existsSync(packageDirectory)) return
  if (realpathSync(packageDirectory) !== realpathSync('.')) return
  unlinkSync(packageDirectory)
  mkdirSync(packageDirectory)
  const { peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
  installPackages('--prefix', packageDirectory, ...Object.entries(peerDependencies).map((entry) => entry.join('@')))
}

// This is set in that second install. npm runs this script once more afterwards, to pack the clone.
if (!process.env._PACOTE_NO_PREPARE_) {
  installIfNeeded()
  runNpm('run', '--silent', 'build')
  unlinkTemporaryClone()
}
