// Runs bench/*.bench.ts, or the topics named, and prints one table. They are bundled as the product is.
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'

// Node reads these before any script runs, which would be timed as the command's start.
delete process.env.NODE_EXTRA_CA_CERTS

const knownTopics = readdirSync('bench').flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? [])
const requestedTopics = process.argv.slice(2)
const unknownTopic = requestedTopics.find((topic) => !knownTopics.includes(topic))
if (unknownTopic) {
  console.error(`There is no topic "${unknownTopic}". The topics are ${knownTopics.join(', ')}.`)
  process.exit(2)
}

async function loadBenchmark(topic) {
  const outDir = resolve('out/bench', topic)
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@shared': resolve('shared'), '@renderer': resolve('renderer') } },
    build: { ssr: `bench/${topic}.bench.ts`, outDir, rolldownOptions: { output: { entryFileNames: 'index.mjs' } } },
  })
  return import(pathToFileURL(resolve(outDir, 'index.mjs')).href)
}

function getDecimalCount(value) {
  if (Number.isInteger(value) || value >= 100) return 0
  return value >= 10 ? 1 : 2
}

function formatTarget(minValue, maxValue) {
  if (maxValue !== undefined) return `≤ ${maxValue}`
  return minValue !== undefined ? `≥ ${minValue}` : ''
}

function formatRow(topic, { name, value, unit = 'ms', maxValue, minValue, note = '' }) {
  const decimalCount = getDecimalCount(value)
  const target = formatTarget(minValue, maxValue)
  const meetsTarget = value <= (maxValue ?? Infinity) && value >= (minValue ?? -Infinity)
  return [topic, name, `${value.toFixed(decimalCount)} ${unit}`.trim(), meetsTarget ? target : `${target} MISSED`, note]
}

const rows = [['Topic', 'Measurement', 'Result', 'Target', 'Note']]
for (const topic of requestedTopics.length > 0 ? requestedTopics : knownTopics) {
  try {
    const { default: runBenchmark, isOptIn } = await loadBenchmark(topic)
    if (isOptIn && requestedTopics.length === 0) {
      console.error(`${topic}: runs only as \`npm run bench ${topic}\``)
      continue
    }
    console.error(`${topic}...`)
    await runBenchmark((row) => rows.push(formatRow(topic, row)))
  } catch (error) {
    console.error(error)
    rows.push([topic, 'FAILED', '', '', String(error.message).split('\n')[0].slice(0, 100)])
    process.exitCode = 1
  }
}

const columnWidths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
const separatorRow = columnWidths.map((width) => '-'.repeat(width))
rows.splice(1, 0, separatorRow)
console.log(`\n${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n`)
for (const row of rows) console.log(`| ${row.map((cell, column) => cell.padEnd(columnWidths[column])).join(' | ')} |`)
