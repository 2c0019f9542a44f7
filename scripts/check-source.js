// Holds two rules that the compiler cannot: which folder may import which, and that the simulation gives the same
// result on every JavaScript engine. Usage: node scripts/check-source.js [project folder]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { parseSync } from "vite";

/** The package's main entry, `src/index.ts`, takes part in the order like a folder. */
const MAIN_ENTRY = "index.ts";

/** A folder imports only from itself and from earlier rows. */
const ROWS = [
  ["math"],
  ["schema"],
  ["voxel"],
  ["mesh"],
  ["entity"],
  ["space"],
  ["physics"],
  ["nav"],
  ["formats"],
  ["world"],
  [MAIN_ENTRY],
  ["protocol"],
  ["server", "client"],
  ["bots"],
  ["browser", "node"],
  ["kit"],
  ["testing"],
  ["cli"],
];
const MAIN_ENTRY_USERS = ["kit", "testing", "cli"];
const KIT_WINDOWS = "src/kit/ui/";
const PLATFORM_FOLDERS = ["src/browser/", "src/node/", "src/cli/", KIT_WINDOWS];
const PLATFORM_PACKAGES = /^(node:|(ws|three|vite)(\/|$))/;
const GAME_RULES = /^examples\/(.+\/)?(game|server)\.[jt]s$/;

const words = (text) => text.trim().split(/\s+/);

const EXACT_MATH = words(`
  abs min max floor ceil round trunc sign sqrt fround imul clz32
  E LN2 LN10 LOG2E LOG10E PI SQRT1_2 SQRT2`);

const BANNED_GLOBALS = new Map(
  Object.entries({
    "is not seeded": "crypto",
    "reads a clock": "Date performance Temporal",
    "is a timer": `setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate
      requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback`,
    "belongs to one platform": `process Buffer require window document navigator location localStorage sessionStorage
      indexedDB fetch WebSocket XMLHttpRequest Worker`,
    "depends on the locale": "Intl",
    "reaches any global unchecked": "globalThis global self eval Function",
  }).flatMap(([reason, names]) => words(names).map((name) => [name, reason])),
);
const LOCALE_METHOD = /^(localeCompare|toLocale\w+)$/;

const TYPE_ONLY_NODE = /^TS(Type(Annotation|Alias|Parameter)|Interface|Declare|ClassImplements|IndexSignature)/;
const FUNCTION_NODE = /^(Arrow)?Function(Declaration|Expression)$/;

function childrenOf(node) {
  return Object.entries(node).flatMap(([key, value]) =>
    [value]
      .flat()
      .filter((child) => typeof child?.type === "string")
      .map((child) => ({ key, child })),
  );
}

function constantText(node) {
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0].value.cooked;
  return typeof node.value === "string" ? node.value : undefined;
}

/** Every import, re-export, `import()` and imported type. `specifier` is undefined if it is computed. */
function importsIn(node) {
  const source = node.type === "TSExternalModuleReference" ? node.expression : node.source;
  const nested = childrenOf(node).flatMap(({ child }) => importsIn(child));
  return source ? [{ node, specifier: constantText(source) }, ...nested] : nested;
}

/** The path from the project's root that a specifier names, or undefined for another package. */
function resolve(path, specifier) {
  if (/^[./]/.test(specifier)) return posix.resolve("/", posix.dirname(path), specifier.split("?")[0]).slice(1);
  if (/^keelstone(\/|$)/.test(specifier)) return posix.join("src", specifier.slice("keelstone".length), MAIN_ENTRY);
  return undefined;
}

const folderOf = (path) => path.split("/")[1];
const rowOf = (path) => (path.startsWith("src/") ? ROWS.findIndex((row) => row.includes(folderOf(path))) : -1);

function layoutFault(path, specifier) {
  const target = resolve(path, specifier);
  if (target === undefined) return undefined;
  if (rowOf(target) < 0) return `"${specifier}" is not in a known folder of src/`;
  const from = folderOf(path);
  const to = folderOf(target);
  if (from === to) return undefined;
  if (to === MAIN_ENTRY && !MAIN_ENTRY_USERS.includes(from)) {
    return `${from} may not import the main entry: only ${MAIN_ENTRY_USERS.join(", ")} may`;
  }
  if (rowOf(target) >= rowOf(path)) return `${from} may not import ${to}, which is not above it in the layout`;
  if (from === "kit" && to === "browser" && !path.startsWith(KIT_WINDOWS)) {
    return `kit may import browser only in ${KIT_WINDOWS}`;
  }
  return undefined;
}

function exampleFault(path, specifier, entries) {
  if (entries.includes(specifier) || /^three(\/|$)/.test(specifier)) return undefined;
  if (specifier.startsWith(".") && resolve(path, specifier).startsWith(`examples/${folderOf(path)}/`)) return undefined;
  return `an example may not import "${specifier}": only the package's entries, three and its own files`;
}

function importFault(path, specifier, { portable, entries }) {
  const isExample = path.startsWith("examples/");
  if (specifier === undefined) return portable || isExample ? "a computed import cannot be checked" : undefined;
  if (portable && (isBuiltin(specifier) || PLATFORM_PACKAGES.test(specifier))) {
    return `"${specifier}" belongs to one platform`;
  }
  return isExample ? exampleFault(path, specifier, entries) : layoutFault(path, specifier);
}

/** The names that a declaration or pattern binds at run time. `declare` binds none: it only hides a global's type. */
function boundNames(node) {
  if (!node || node.declare || node.importKind === "type") return [];
  switch (node.type) {
    case "Identifier":
      return [node.name];
    case "ImportDeclaration":
      return node.specifiers.filter(({ importKind }) => importKind !== "type").map(({ local }) => local.name);
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration?.type.endsWith("Declaration") ? boundNames(node.declaration) : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => boundNames(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return boundNames(node.id);
    case "ObjectPattern":
      return node.properties.flatMap((property) => boundNames(property.value ?? property));
    case "ArrayPattern":
      return node.elements.flatMap(boundNames);
    case "AssignmentPattern":
      return boundNames(node.left);
    case "RestElement":
      return boundNames(node.argument);
    default:
      return [];
  }
}

function namesScopedTo(node) {
  if (FUNCTION_NODE.test(node.type)) return [node.id, ...node.params].flatMap(boundNames);
  if (node.type === "CatchClause") return boundNames(node.param);
  const statements = node.cases?.flatMap(({ consequent }) => consequent) ?? [node.body, node.init, node.left].flat();
  return statements.filter((statement) => statement?.type.endsWith("Declaration")).flatMap(boundNames);
}

/** False for an identifier that only names a property, a label or an export. */
function isVariable(parent, key) {
  if (key === "property" || key === "key") return parent.computed;
  return !["label", "imported", "exported", "meta"].includes(key);
}

function globalFault(name, parent) {
  if (BANNED_GLOBALS.has(name)) return `${name} ${BANNED_GLOBALS.get(name)}`;
  if (name !== "Math") return undefined;
  if (parent.type !== "MemberExpression" || parent.computed) return "Math may only be used as Math.name";
  const member = parent.property.name;
  if (EXACT_MATH.includes(member)) return undefined;
  return member === "random" ? "Math.random is not seeded" : `Math.${member} differs between JavaScript engines`;
}

function expressionFault(node) {
  if (node.operator === "**" || node.operator === "**=") return "** differs between JavaScript engines";
  const member = node.type === "MemberExpression" ? node.property : node.type === "Property" && node.key;
  const name = member && (node.computed ? constantText(member) : member.name);
  return name && LOCALE_METHOD.test(name) ? `${name} depends on the locale` : undefined;
}

function checkPortable(node, outerNames, report) {
  if (node.declare || node.type === "ImportDeclaration" || TYPE_ONLY_NODE.test(node.type)) return;
  report(node, expressionFault(node));
  const ownNames = namesScopedTo(node);
  const names = ownNames.length === 0 ? outerNames : new Set([...outerNames, ...ownNames]);
  for (const { key, child } of childrenOf(node)) {
    if (child.type !== "Identifier") checkPortable(child, names, report);
    else if (isVariable(node, key) && !names.has(child.name)) report(child, globalFault(child.name, node));
  }
}

function sourcePaths(root, folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return /^(node_modules$|dist$|\.)/.test(entry.name) ? [] : sourcePaths(root, path);
    return /\.[cm]?[jt]sx?$/.test(entry.name) ? [path] : [];
  });
}

function parseFile(root, path) {
  const text = readFileSync(join(root, path), "utf8");
  const { program, errors } = parseSync(path, text);
  return { text, program, errors, imports: importsIn(program) };
}

/** The files that must run alike everywhere: the engine off its platforms, and games' rules with all they import. */
function portablePaths(files) {
  const isEngine = (path) => path.startsWith("src/") && !PLATFORM_FOLDERS.some((folder) => path.startsWith(folder));
  const paths = [...files.keys()];
  const gameRules = new Set(paths.filter((path) => GAME_RULES.test(path)));
  for (const path of gameRules) {
    for (const { specifier } of files.get(path).imports) {
      const target = specifier && resolve(path, specifier);
      if (target?.startsWith("examples/") && files.has(target)) gameRules.add(target);
    }
  }
  return new Set([...paths.filter(isEngine), ...gameRules]);
}

function checkFile(path, { text, program, errors, imports }, rules) {
  if (path.startsWith("src/") && rowOf(path) < 0) {
    return [`${path}:1: ${folderOf(path)} is not in the layout. Give it a row in scripts/check-source.js`];
  }
  const faults = [];
  const report = ({ start }, fault) => {
    if (fault) faults.push(`${path}:${text.slice(0, start).split("\n").length}: ${fault}`);
  };
  for (const { labels, message } of errors) report(labels[0] ?? { start: 0 }, `cannot be parsed: ${message}`);
  for (const { node, specifier } of imports) report(node, importFault(path, specifier, rules));
  if (rules.portable) checkPortable(program, new Set(), report);
  return faults;
}

const root = process.argv[2] ?? ".";
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const entries = Object.keys(manifest.exports).map((entry) => posix.join("keelstone", entry));
const paths = [...sourcePaths(root, "src"), ...sourcePaths(root, "examples")].sort();
const files = new Map(paths.map((path) => [path, parseFile(root, path)]));
const portable = portablePaths(files);
const faults = paths.flatMap((path) => checkFile(path, files.get(path), { portable: portable.has(path), entries }));

for (const fault of faults) console.error(fault);
console.log(`Checked ${paths.length} source files. Faults: ${faults.length}.`);
process.exitCode = faults.length === 0 ? 0 : 1;
