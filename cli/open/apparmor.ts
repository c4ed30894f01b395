import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { computeHash } from '../../electron/files/hash'

/** Holds 1 on Ubuntu 24.04 and later. Chromium's sandbox needs the user namespaces that this denies. */
const RESTRICTION_SETTING_PATH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns'

/**
 * Shell commands that allow user namespaces for `executablePath` alone, so that the sandbox stays on. Null where
 * AppArmor does not restrict them.
 */
export function getAppArmorRemedy(executablePath: string, settingPath = RESTRICTION_SETTING_PATH): string | null {
  if (!existsSync(settingPath) || readFileSync(settingPath, 'utf8').trim() !== '1') return null
  const realPath = realpathSync(executablePath)
  // Each installation needs its own profile.
  const profileName = `foothold-${computeHash(realPath).slice(0, 8)}`
  const pathPattern = realPath.replace(/["\\*?[\]{}^]/g, '\\$&')
  return `AppArmor denies Electron the user namespaces that its sandbox needs. To allow them for this executable, run:

sudo tee /etc/apparmor.d/${profileName} <<'EOF'
abi <abi/4.0>,
profile ${profileName} "${pathPattern}" flags=(unconfined) {
  userns,
}
EOF
sudo apparmor_parser --replace /etc/apparmor.d/${profileName}
`
}
