import { expect, test } from 'vitest'
import { MODELS } from '../physics/models'
import { buildProfile, getParameterUnit } from '../physics/profile'

function formatAllowedValues(parameter, unit) {
  if (parameter.kind === 'switch') return '`true`, `false`'
  if (parameter.kind === 'choice') return parameter.choices.map((choice) => `\`${choice}\``).join(', ')
  return `${parameter.min} to ${parameter.max} ${unit}${parameter.isInteger ? ', whole' : ''}`
}

function formatSection([model, { parameters }]) {
  const profile = buildProfile({ id: model, model })
  const rows = Object.entries(parameters).map(([name, parameter]) => [
    `\`${name}\``,
    parameter.label,
    parameter.default,
    formatAllowedValues(parameter, getParameterUnit(profile, name)),
    parameter.help,
  ])
  const header = ['Name', 'In the panel', 'Default', 'Values', 'Advice']
  const table = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`)
  return `## \`${model}\`\n\n<!-- prettier-ignore -->\n${table.join('\n')}\n`
}

const INTRODUCTION = `# Parameters

These are the names that \`--set\` and a profile's file use. A kinematic profile in pixels has px wherever this page has
m. [Movement models](models.md) gives the rules, and the Feel panel shows each value's evidence.

This page is generated from the models' declarations: \`npx vitest run shared/feel/reference --update\`.
`

test('the parameter reference is current', async () => {
  const page = [INTRODUCTION, ...Object.entries(MODELS).map(formatSection)].join('\n')
  await expect(page).toMatchFileSnapshot('../../docs/parameters.md')
})
