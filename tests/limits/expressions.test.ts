import { about, limit, upTo, type Attempt } from "./support/limit";
import { MB } from "./support/sandbox";

function evaluating(expression: (size: number) => string): Attempt {
  return (box, size) => box.run([{ type: "transform", expression: expression(size) }]);
}

const SIZE = /limit of size or nesting/;
const text = (length: number): string => `$pad("", ${length}, "x")`;

limit(
  "rounds in five seconds",
  { within: 10, past: 40 },
  /5 seconds/,
  evaluating((n) => `($f := function($n) { $n < 1 ? 1 : $f($n - 1) + $f($n - 1) }; $f(${n}))`),
);
limit(
  "calls within calls",
  { within: 500, past: 3001 },
  /limit of depth/,
  evaluating((n) => `($f := function($n) { $n < 1 ? 0 : 1 + $f($n - 1) }; $f(${n}))`),
);
limit(
  "megabytes of a value",
  { within: 240, past: 272 },
  SIZE,
  evaluating((n) => `($x := ${text(16 * MB)}; $length($join([1..${n / 16}].$x)))`),
);
limit(
  "items of a list",
  about(5_000_000),
  /5000000|limit/,
  evaluating((n) => `($x := [1..1000]; $count([1..${n / 1000}].$x))`),
);
limit(
  "levels of a value",
  { within: 255, past: 257 },
  SIZE,
  evaluating((n) => `$reduce([1..${n}], function($a, $b) { {"a": $a} }, 1)`),
);
limit(
  "numbers of a range",
  about(1_000_000),
  SIZE,
  evaluating((n) => `$count([1..${n}])`),
);
limit(
  "objects made",
  about(1_000_000),
  SIZE,
  evaluating((n) => `($x := [1..1000]; $count([1..${n / 1000}].$count($x.{"a": 1})))`),
);
limit(
  "width of $pad",
  upTo(64 * MB),
  SIZE,
  evaluating((n) => `$length(${text(n)})`),
);
limit(
  "text to $split",
  upTo(5_000_000),
  SIZE,
  evaluating((n) => `$count($split(${text(n)}, ""))`),
);
limit(
  "text to $match",
  upTo(1_000_000),
  SIZE,
  evaluating((n) => `$count($match(${text(n)}, /y/))`),
);
