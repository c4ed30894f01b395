import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** A local Electron runtime replaces the download. Installers need further downloads, so only `dir` is built then. */
const runtimeDirectory = process.env.ELECTRON_OVERRIDE_DIST_PATH
const runtimeVersion =
  runtimeDirectory && readFileSync(join(runtimeDirectory, 'version'), 'utf8').trim().replace(/^v/, '')
const selectTargets = (...installers) => (runtimeDirectory ? ['dir'] : installers)
const lacksFileProtocolFuse = runtimeVersion && parseInt(runtimeVersion) < 29

export default {
  appId: 'org.foothold.editor',
  ...(runtimeDirectory && { electronDist: runtimeDirectory, electronVersion: runtimeVersion }),
  files: ['out/{main,preload,renderer}/**', 'levels/**', '!levels/**/*.ts', 'build/icon.png'],
  // The built files hold every library, so there are no node_modules to collect or rebuild.
  beforeBuild: async () => false,
  icon: 'build/icon.png',
  publish: null,
  electronFuses: {
    runAsNode: false,
    enableCookieEncryption: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    ...(!lacksFileProtocolFuse && { grantFileProtocolExtraPrivileges: false }),
    // Flipping a fuse invalidates the code signature, which Apple silicon requires.
    resetAdHocDarwinSignature: true,
  },
  // No AppImage or snap: their launchers pass --no-sandbox.
  linux: { target: selectTargets('tar.gz'), category: 'Development' },
  mac: {
    target: selectTargets('dmg'),
    category: 'public.app-category.developer-tools',
    // Finder and the Dock hand over only declared types. macOS goes by the last extension, so `.level.json` is `json`.
    // The rank `Alternate` offers Foothold under Open With, and leaves each type's default application alone.
    fileAssociations: [
      { name: 'Level', ext: ['json', 'txt'], role: 'Editor', rank: 'Alternate' },
      { name: 'Map', ext: ['tmx', 'tmj', 'xml', 'world', 'ldtk', 'tscn', 'csv'], role: 'Viewer', rank: 'Alternate' },
    ],
    extendInfo: {
      CFBundleDocumentTypes: [
        {
          CFBundleTypeName: 'Project',
          CFBundleTypeRole: 'Editor',
          LSHandlerRank: 'Alternate',
          LSItemContentTypes: ['public.folder'],
        },
      ],
    },
  },
  win: { target: selectTargets('nsis') },
  nsis: { oneClick: false },
}
