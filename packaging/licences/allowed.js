/** The SPDX ids under which a dependency may be part of a program that is MIT OR Apache-2.0. */
const ALLOWED = new Set([
  "0BSD",
  "Apache-2.0",
  "Apache-2.0 WITH LLVM-exception",
  "BSD-2-Clause",
  "BSD-3-Clause",
  "BSL-1.0",
  "bzip2-1.0.6",
  "CC0-1.0",
  "CDLA-Permissive-2.0",
  "ISC",
  "MIT",
  "Unicode-3.0",
  "Unlicense",
  "Zlib",
  // Weak copyleft: these bind only their own files and fonts, which are shipped unchanged.
  "MPL-2.0",
  "OFL-1.1",
]);

/**
 * Whether allowed licences satisfy an SPDX expression. One that cannot be read is not allowed.
 * @param {string} expression Older crates write `/` for `OR`.
 * @returns {boolean}
 */
export function isAllowed(expression) {
  const tokens = expression.replaceAll("/", " OR ").match(/[()]|[^\s()]+(?: WITH [^\s()]+)?/g) ?? [];
  let balanced = true;
  const take = (/** @type {string} */ token) => tokens[0] === token && Boolean(tokens.shift());
  const list = (/** @type {string} */ operator, /** @type {() => boolean} */ operand) => {
    const values = [operand()];
    while (take(operator)) values.push(operand());
    return values;
  };
  const either = () => list("OR", () => list("AND", single).every(Boolean)).some(Boolean);
  /** @returns {boolean} */
  const single = () => {
    if (!take("(")) return ALLOWED.has(tokens.shift() ?? "");
    const value = either();
    balanced &&= take(")");
    return value;
  };
  return either() && balanced && tokens.length === 0;
}
