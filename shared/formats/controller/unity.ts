import { getProfileScale } from '../../physics/profile'
import { capitaliseFirstLetter } from '../../text-format'
import type { OutputFile } from '../common/writer'
import { UNKNOWN_PARAMETER_MESSAGE, type ControllerSpec } from './controller'
import behaviour from './templates/PlayerController.cs?raw'
import { toCamelCase, translateSignature, translateClass, type TargetLanguage } from './translate'

const getAccessModifier = (isPrivate: boolean) => (isPrivate ? 'private' : 'public')

export const CSHARP: TargetLanguage = {
  indent: '    ',
  types: { float: 'double', String: 'string' },
  // prettier-ignore
  builtins: {
    absf: 'Math.Abs', minf: 'Math.Min', mini: 'Math.Min', maxf: 'Math.Max', maxi: 'Math.Max', sqrt: 'Math.Sqrt',
    floori: '(int)Math.Floor', ceili: '(int)Math.Ceiling',
  },
  equalityOperators: { '==': '==', '!=': '!=' },
  selfPrefix: '',
  formatLiteral: (text) => text,
  formatMethodName: capitaliseFirstLetter,
  formatDocComment: (text) => `/// <summary>${text}</summary>`,
  formatParameter: (name, type) => `${type} ${name}`,
  formatField: ({ name, isPrivate }, type, isConstant) =>
    `${getAccessModifier(isPrivate)} ${isConstant ? 'const ' : ''}${type} ${name}`,
  formatLocal: (name, type) => `${type} ${name}`,
  formatMethod: ({ name, isPrivate }, parameters, returnType) =>
    `${getAccessModifier(isPrivate)} ${returnType} ${capitaliseFirstLetter(name)}(${parameters})`,
  openBlock: (header, indent) => [indent + header, `${indent}{`],
  chainBlock: (header, indent) => [`${indent}}`, indent + header, `${indent}{`],
  statementEnd: ';',
}

const CONVERSION_TYPES = { int: 'Int32', float: 'Double', bool: 'Boolean', String: 'String' }

function formatTuningClass({ originComment, tuning }: ControllerSpec): string {
  const fields = tuning.map(
    ({ name, type, literal, description }) =>
      `    ${CSHARP.formatDocComment(description)}\n    public ${CSHARP.types[type] ?? type} ${toCamelCase(name)} = ${literal};\n`,
  )
  return `// ${originComment}\n[System.Serializable]\npublic class PlayerTuning\n{\n${fields.join('\n')}}\n`
}

function formatMotionClass({
  originComment,
  unitsComment,
  motion,
  bodyMethods,
  tuning,
  convertedParameters,
}: ControllerSpec): string {
  const assignments = tuning.map(({ name, parameterName, type }) => {
    const value = `Convert.To${CONVERSION_TYPES[type]}(value)`
    return `            case "${parameterName}": tuning.${toCamelCase(name)} = ${value}; break;`
  })
  const conversions = convertedParameters.map(
    (name) => `            case "${name}": ConvertJumpParameter(parameter, Convert.ToDouble(value)); break;`,
  )
  const methods = bodyMethods.map(
    ({ declaration, description }) =>
      `    ${CSHARP.formatDocComment(description)}\n    ${translateSignature(declaration, CSHARP).replace('public ', '')};\n`,
  )
  const { constants, fields, methods: rules } = translateClass(motion, CSHARP)
  return `// ${originComment}
using System;

/// <summary>What the movement asks of the world.</summary>
public interface IPlayerBody
{
${methods.join('\n')}
    /// <summary>Takes its size from the tuning again, after an ability.</summary>
    void Resize();
}

/// <summary>
/// The player's movement, a tick at a time. It calls nothing in the engine, and works in doubles as Foothold does.
/// ${unitsComment}
/// </summary>
public class PlayerMotion
{
${constants}

    private readonly PlayerTuning tuning;
    private readonly IPlayerBody body;
${fields}

    public PlayerMotion(PlayerTuning tuning, IPlayerBody body)
    {
        this.tuning = tuning;
        this.body = body;
    }

    /// <summary>Replaces a parameter's value from the next tick, as in GainAbility("airJumps", 1). New air jumps and dashes arrive at the next refill.</summary>
    public void GainAbility(string parameter, object value)
    {
        switch (parameter)
        {
${[...assignments, ...conversions].join('\n')}
            default: throw new ArgumentException(parameter + "${UNKNOWN_PARAMETER_MESSAGE}");
        }
        body.Resize();
    }

${rules}
}
`
}

export function createUnityFiles(controller: ControllerSpec): OutputFile[] {
  const { originComment, profile, render } = controller
  const { unit, tile } = getProfileScale(profile)
  const values = { sceneTile: unit === 'm' ? tile : 1 }
  return [
    { name: 'PlayerMotion.cs', content: formatMotionClass(controller) },
    { name: 'PlayerTuning.cs', content: formatTuningClass(controller) },
    { name: 'PlayerController.cs', content: `// ${originComment}\n${render(behaviour, values)}` },
  ]
}
