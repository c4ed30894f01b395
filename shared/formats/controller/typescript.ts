import { CELL_KINDS, CELL_POLYGONS } from '../../level/cells'
import type { OutputFile } from '../common/writer'
import type { ControllerSpec } from './controller'
import gainAbility from './templates/gain-ability.ts.txt?raw'
import tileBody from './templates/tile-body.ts.txt?raw'
import { TUNING_NAME_OVERRIDES } from './tuning-names'
import { toCamelCase, translateSignature, translateClass, type TargetLanguage } from './translate'

const TYPESCRIPT: TargetLanguage = {
  indent: '  ',
  types: { float: 'number', int: 'number', bool: 'boolean', String: 'string' },
  // prettier-ignore
  builtins: {
    absf: 'Math.abs', minf: 'Math.min', mini: 'Math.min', maxf: 'Math.max', maxi: 'Math.max', sqrt: 'Math.sqrt',
    floori: 'Math.floor', ceili: 'Math.ceil',
  },
  equalityOperators: { '==': '===', '!=': '!==' },
  selfPrefix: 'this.',
  formatLiteral: (text) => text.replace(/\.0$/, ''),
  formatMethodName: (name) => name,
  formatDocComment: (text) => `/** ${text} */`,
  formatParameter: (name, type) => `${name}: ${type}`,
  formatField: ({ name, isPrivate }, _, isConstant) =>
    isConstant ? `${isPrivate ? '' : 'export '}const ${name}` : `${isPrivate ? 'private ' : ''}${name}`,
  formatLocal: (name, _, isReassigned) => `${isReassigned ? 'let' : 'const'} ${name}`,
  formatMethod: ({ name, isPrivate }, parameters, returnType) =>
    `${isPrivate ? 'private ' : ''}${name}(${parameters}): ${returnType}`,
  openBlock: (header, indent) => [`${indent}${header} {`],
  chainBlock: (header, indent) => [`${indent}} ${header} {`],
  statementEnd: ';',
}

const removeIndent = (text: string) => text.replace(/^ {2}/gm, '')

const formatJson = (value: unknown) => JSON.stringify(value).replaceAll(',', ', ')

function formatSlopeTiles(): string {
  return CELL_POLYGONS.flatMap((points, value) =>
    points ? `  ${formatJson([CELL_KINDS[value].id, points])},` : [],
  ).join('\n')
}

export function createTypeScriptFiles(controller: ControllerSpec): OutputFile[] {
  const { originComment, unitsComment, tuning, bodyMethods } = controller
  const motion = translateClass(controller.motion, TYPESCRIPT, ['tuning', 'body'])
  const content = `// ${originComment}
// ${unitsComment}
//
//   const body = new TileBody(TUNING, (column, row) => kindOfYourTile(column, row));
//   const motion = new PlayerMotion(TUNING, body);
//   body.place(startColumn, startRow);
//   motion.grounded = body.isSupported();
//   motion.step(RIGHT + JUMP); // on each tick, and then draw at body.x, body.y

export const TUNING = {
${tuning.map(({ name, value, description }) => `  /** ${description} */\n  ${toCamelCase(name)}: ${JSON.stringify(value)},`).join('\n')}
};

export type Tuning = typeof TUNING;

/** The tuning's fields that are not named as their parameters are. */
const TUNING_NAMES = new Map(${formatJson([...TUNING_NAME_OVERRIDES].map(([parameter, name]) => [parameter, toCamelCase(name)]))});

${removeIndent(motion.constants)}

/** What the movement asks of the world. Use TileBody, or put your engine's collision behind this. */
export interface PlayerBody {
${bodyMethods.map(({ declaration, description }) => `  /** ${description} */\n  ${translateSignature(declaration, TYPESCRIPT)};`).join('\n')}
  /** Takes the tuning that an ability has changed. A new size keeps the centre of the feet where it is. */
  setTuning(tuning: Tuning): void;
}

/** The player's movement, a tick at a time. */
export class PlayerMotion {
  tuning: Tuning;
  readonly body: PlayerBody;
${motion.fields}

  constructor(tuning: Tuning, body: PlayerBody) {
    this.tuning = tuning;
    this.body = body;
  }

${controller.render(gainAbility)}
${motion.methods}
}

${controller.render(tileBody, { slopeTiles: formatSlopeTiles() })}
/** Call \`record\` after each step, and load \`csv()\` into Foothold to compare it with the profile. */
export class Recorder {
  private readonly rows = ["tick,time,x,y,buttons"];

  record(motion: PlayerMotion): void {
    const tick = this.rows.length;
    const { tuning, body } = motion;
    this.rows.push([tick, tick / tuning.tickRate, body.boxLeft(), body.boxTop(), motion.letters()].join());
  }

  csv(): string {
    return this.rows.join("\\n") + "\\n";
  }
}
`
  return [{ name: 'player-motion.ts', content }]
}
