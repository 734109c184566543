declare module 'gherkin-lint/dist/rules/*' {
  import type { Feature } from '@cucumber/messages';

  const rule: {
    name: string;
    availableConfigs?: string[] | Record<string, unknown>;
    run(
      feature: Feature | undefined,
      file: { relativePath: string; lines: string[] },
      options: unknown,
    ): { rule: string; message: string; line: number }[] | undefined;
  };
  export default rule;
}
