import path from 'node:path';

/** Within a layer, a folder imports only from those before it. Files at a layer's top are its entry points. */
export const FOLDER_ORDER = {
  shared: `contract text markdown gherkin story sources tables checks import draft basis rules across editing personas reviewer
    lock briefs evidence hooks sharing trackers status meeting api`,
  core: `files pages sheets git workspace story gate session models sources briefs editing import checks across status tables
    hooks approvals sharing inbox personas evidence hand-off trackers report api`,
  cli: 'host story tables lock briefs personas serve mcp gate-script commands',
  renderer: `ui client backlog story checks sources draft editor sharing briefs tables rules across personas map import trackers
    gate hooks approvals evidence meeting screens app`,
};

const ROOT = path.join(import.meta.dirname, '..');

function placeOf(file) {
  const [layer, folder, ...rest] = path.relative(ROOT, file).split(path.sep);
  const order = FOLDER_ORDER[layer]?.split(/\s+/);
  return { layer, folder, rank: rest.length > 0 ? order?.indexOf(folder) : order?.length };
}

/** An ESLint rule. Imports of types and import() count too. */
export const folderOrder = {
  meta: { type: 'problem' },
  create(context) {
    const from = placeOf(context.filename);
    if (from.rank === undefined) return {};
    const check = (node) => {
      const source = node.source?.value;
      if (typeof source !== 'string' || !source.startsWith('.')) return;
      const to = placeOf(path.resolve(path.dirname(context.filename), source));
      if (to.layer !== from.layer || to.rank <= from.rank) return;
      const message = `${from.layer}/${from.folder} may not import ${to.folder}, which comes after it in scripts/folder-order.js.`;
      context.report({ node, message });
    };
    const unlisted = (node) =>
      context.report({
        node,
        message: `Give ${from.layer}/${from.folder} its place in scripts/folder-order.js.`,
      });
    return from.rank < 0
      ? { Program: unlisted }
      : {
          'ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression, TSImportType':
            check,
        };
  },
};
