/** Works out a shell's `$((…))`, in 64-bit integers. */

/** A whole number as C writes it: `0x` is hexadecimal and a leading 0 is octal. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = /^(-?)(0x[\da-f]{1,32}|0[0-7]{0,32}|[1-9]\d{0,32})$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  return sign ? -value : value;
}

type Operator = readonly [rank: number, apply: (a: bigint, b: bigint) => bigint | undefined];

const small = (count: bigint): boolean => count >= 0n && count < 64n;
const OPERATORS = new Map<string, Operator>([
  ['<<', [1, (a, b) => (small(b) ? a << b : undefined)]],
  ['>>', [1, (a, b) => (small(b) ? a >> b : undefined)]],
  ['+', [2, (a, b) => a + b]],
  ['-', [2, (a, b) => a - b]],
  ['*', [3, (a, b) => a * b]],
  ['/', [3, (a, b) => (b === 0n ? undefined : a / b)]],
  ['%', [3, (a, b) => (b === 0n ? undefined : a % b)]],
  ['**', [4, (a, b) => (small(b) ? a ** b : undefined)]],
]);

/** The value, or undefined if it takes more than integers, these operators and known variables. */
export function evaluate(
  expression: string,
  variables: ReadonlyMap<string, string> = new Map(),
): bigint | undefined {
  const tokens = expression.match(/\$\{\w+\}|\$?\w+|\*\*|<<|>>|\S/g) ?? [];
  let at = 0;

  function operand(): bigint | undefined {
    const token = tokens[at++] ?? '';
    if (token === '(') {
      const inner = chain(1);
      return tokens[at++] === ')' ? inner : undefined;
    }
    if (token === '+') return operand();
    if (token !== '-') return parseInteger(variables.get(token.replace(/[${}]/g, '')) ?? token);
    const value = operand();
    return value === undefined ? undefined : -value;
  }

  function chain(lowest: number): bigint | undefined {
    let left = operand();
    while (left !== undefined) {
      const symbol = tokens[at] ?? '';
      const operator = OPERATORS.get(symbol);
      if (!operator || operator[0] < lowest) break;
      at++;
      const right = chain(symbol === '**' ? operator[0] : operator[0] + 1);
      const value = right === undefined ? undefined : operator[1](left, right);
      left = value === undefined ? undefined : BigInt.asIntN(64, value);
    }
    return left;
  }

  const value = chain(1);
  return at === tokens.length ? value : undefined;
}
