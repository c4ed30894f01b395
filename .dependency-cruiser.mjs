/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    {
      name: 'no-directory-cycle',
      comment: 'Two directories import each other. Move the shared code into the lower one, or pass it in.',
      severity: 'error',
      scope: 'folder',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    includeOnly: '^(shared|renderer|cli|electron)/',
    exclude: ['\\.test\\.ts$', '/testing[/.]'],
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
  },
}
