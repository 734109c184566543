// gherkin-lint finds its rules by listing a folder, which finds none in a bundle.
import allowedTags from 'gherkin-lint/dist/rules/allowed-tags.js';
import fileName from 'gherkin-lint/dist/rules/file-name.js';
import indentation from 'gherkin-lint/dist/rules/indentation.js';
import keywordsInLogicalOrder from 'gherkin-lint/dist/rules/keywords-in-logical-order.js';
import maxScenariosPerFile from 'gherkin-lint/dist/rules/max-scenarios-per-file.js';
import nameLength from 'gherkin-lint/dist/rules/name-length.js';
import newLineAtEof from 'gherkin-lint/dist/rules/new-line-at-eof.js';
import noBackgroundOnlyScenario from 'gherkin-lint/dist/rules/no-background-only-scenario.js';
import noDuplicateTags from 'gherkin-lint/dist/rules/no-duplicate-tags.js';
import noEmptyBackground from 'gherkin-lint/dist/rules/no-empty-background.js';
import noEmptyFile from 'gherkin-lint/dist/rules/no-empty-file.js';
import noExamplesInScenarios from 'gherkin-lint/dist/rules/no-examples-in-scenarios.js';
import noFilesWithoutScenarios from 'gherkin-lint/dist/rules/no-files-without-scenarios.js';
import noHomogenousTags from 'gherkin-lint/dist/rules/no-homogenous-tags.js';
import noMultipleEmptyLines from 'gherkin-lint/dist/rules/no-multiple-empty-lines.js';
import noPartiallyCommentedTagLines from 'gherkin-lint/dist/rules/no-partially-commented-tag-lines.js';
import noRestrictedPatterns from 'gherkin-lint/dist/rules/no-restricted-patterns.js';
import noRestrictedTags from 'gherkin-lint/dist/rules/no-restricted-tags.js';
import noScenarioOutlinesWithoutExamples from 'gherkin-lint/dist/rules/no-scenario-outlines-without-examples.js';
import noSuperfluousTags from 'gherkin-lint/dist/rules/no-superfluous-tags.js';
import noTrailingSpaces from 'gherkin-lint/dist/rules/no-trailing-spaces.js';
import noUnnamedFeatures from 'gherkin-lint/dist/rules/no-unnamed-features.js';
import noUnnamedScenarios from 'gherkin-lint/dist/rules/no-unnamed-scenarios.js';
import noUnusedVariables from 'gherkin-lint/dist/rules/no-unused-variables.js';
import oneSpaceBetweenTags from 'gherkin-lint/dist/rules/one-space-between-tags.js';
import onlyOneWhen from 'gherkin-lint/dist/rules/only-one-when.js';
import requiredTags from 'gherkin-lint/dist/rules/required-tags.js';
import scenarioSize from 'gherkin-lint/dist/rules/scenario-size.js';
import useAnd from 'gherkin-lint/dist/rules/use-and.js';

export type LintRule = typeof useAnd;
export type LintError = NonNullable<ReturnType<LintRule['run']>>[number];

/** All but the two rules on duplicate names, which remember every earlier call: see `duplicate-names.ts`. */
export const RULES = new Map(
  [
    allowedTags,
    fileName,
    indentation,
    keywordsInLogicalOrder,
    maxScenariosPerFile,
    nameLength,
    newLineAtEof,
    noBackgroundOnlyScenario,
    noDuplicateTags,
    noEmptyBackground,
    noEmptyFile,
    noExamplesInScenarios,
    noFilesWithoutScenarios,
    noHomogenousTags,
    noMultipleEmptyLines,
    noPartiallyCommentedTagLines,
    noRestrictedPatterns,
    noRestrictedTags,
    noScenarioOutlinesWithoutExamples,
    noSuperfluousTags,
    noTrailingSpaces,
    noUnnamedFeatures,
    noUnnamedScenarios,
    noUnusedVariables,
    oneSpaceBetweenTags,
    onlyOneWhen,
    requiredTags,
    scenarioSize,
    useAnd,
  ].map((rule) => [rule.name, rule]),
);
