import { resolve } from 'node:path'
import { app, Menu } from 'electron'
import { openEditor } from './editor'
import { configureAppSecurity, configureSessionSecurity } from './security'

/** In an unpackaged app, the first argument is the app's own path. A debugger may insert `-r FILE` at any index. */
function getArgumentPaths(): string[] {
  const args = process.argv.filter(
    (argument, index, argv) => index > 0 && !argument.startsWith('-') && argv[index - 1] !== '-r',
  )
  return args.slice(process.defaultApp ? 1 : 0).map((argument) => resolve(argument))
}

if (process.env.FOOTHOLD_HOME) app.setPath('userData', resolve(process.env.FOOTHOLD_HOME))
const paths = getArgumentPaths()

if (app.requestSingleInstanceLock({ paths })) {
  let openPaths = (additionalPaths: string[]) => void paths.push(...additionalPaths)
  app.on('second-instance', (_event, _argv, _workingDirectory, data) => openPaths((data as { paths: string[] }).paths))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    openPaths([path])
  })
  app.on('window-all-closed', () => app.quit())

  Menu.setApplicationMenu(null)
  configureAppSecurity()
  void app.whenReady().then(() => {
    configureSessionSecurity()
    const openInEditor = openEditor(paths, app.commandLine.hasSwitch('samples'))
    openPaths = (additionalPaths) => void openInEditor(additionalPaths)
  })
} else {
  app.quit()
}
