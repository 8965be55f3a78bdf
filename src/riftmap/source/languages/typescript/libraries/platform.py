"""The language's own types, and the methods of browsers and Node whose results are never the project's."""

_LANGUAGE = """
type Anything = { constructor: Function; toString(): string; toLocaleString(): string; valueOf; hasOwnProperty };

// Strings, numbers and booleans are not told apart.
type Text = () => string;
type Primitive = {
  __item: string; length: number; description: string;
  at: Text; charAt: Text; charCodeAt: Text; codePointAt: Text; concat: Text; endsWith: Text; includes: Text;
  indexOf: Text; lastIndexOf: Text; localeCompare: Text; normalize: Text; padEnd: Text; padStart: Text; repeat: Text;
  search: Text; slice: Text; startsWith: Text; substr: Text; substring: Text; toLocaleLowerCase: Text;
  toLocaleUpperCase: Text; toLowerCase: Text; toUpperCase: Text; trim: Text; trimEnd: Text; trimLeft: Text;
  trimRight: Text; trimStart: Text; toExponential: Text; toFixed: Text; toPrecision: Text;
  replace: Replace; replaceAll: Replace; split(): string[]; match(): Match; matchAll(): Match[];
};
type Replace = (pattern, by: (...found: string[]) => string) => string;
type Match = RegExpMatchArray;
type RegExpExecArray = RegExpMatchArray;
type RegExpMatchArray = string[] & { index: number; input: string; groups: Record<string, string> };
function String(): string;
function parseInt(): number;
function parseFloat(): number;
function encodeURIComponent(): string;
function decodeURIComponent(): string;
function structuredClone<T>(value: T): T;

type Visit<T> = (item: T, index: number, all: T[]) => any;
type Reduce<T> = <U = T>(step: (sum: U, item: T, index: number, all: T[]) => any, start: U) => U;
type Find<T> = <S = T>(test: (item: T, index: number, all: T[]) => item is S) => S;
type Sort<T> = (order: (a: T, b: T) => number) => T[];
type Flat<T> = T extends { __item: infer U } ? U : T;
type Array<T> = {
  __item: T; length: number;
  at(): T; pop(): T; shift(): T; find: Find<T>; findLast: Find<T>; push(...items: T[]); unshift(...items: T[]);
  concat(): T[]; copyWithin(): T[]; fill(): T[]; reverse(): T[]; slice(): T[]; splice(): T[]; toReversed(): T[];
  toSpliced(): T[]; values(): T[]; with(): T[]; sort: Sort<T>; toSorted: Sort<T>; flat(): Flat<T>[];
  keys(): number[]; entries(): [number, T][]; join: Text; includes: Text; indexOf: Text; lastIndexOf: Text;
  forEach(visit: Visit<T>); every(test: Visit<T>); some(test: Visit<T>);
  findIndex(test: Visit<T>): number; findLastIndex(test: Visit<T>): number;
  filter<S = T>(test: (item: T, index: number, all: T[]) => item is S): S[];
  map<U>(make: (item: T, index: number, all: T[]) => U): U[];
  flatMap<U>(make: (item: T, index: number, all: T[]) => U): Flat<U>[];
  reduce: Reduce<T>; reduceRight: Reduce<T>;
  // An iterator counts as an array.
  next(): { value: T; done: boolean }; return; throw; toArray(): T[];
};
type ReadonlyArray<T> = T[];
type ArrayLike<T> = T[];
type Iterable<T> = T[];
type Iterator<T> = T[];
type IterableIterator<T> = T[];
type Generator<T> = T[];
type AsyncIterable<T> = T[];
type AsyncIterator<T> = T[];
type AsyncIterableIterator<T> = T[];
type AsyncGenerator<T> = T[];
function Array<T>(): T[];

type Set<T> = {
  __item: T; size: number; add(item: T): Set<T>; clear; delete; has; forEach(visit: (item: T, same: T) => any);
  keys(): T[]; values(): T[]; entries(): [T, T][]; union(): Set<T>; intersection(): Set<T>; difference(): Set<T>;
};
type ReadonlySet<T> = Set<T>;
type WeakSet<T> = Set<T>;
function Set<T>(items: T[]): Set<T>;
function WeakSet<T>(items: T[]): Set<T>;

type Map<K, V> = {
  __item: [K, V]; size: number; get(): V; set(key: K, value: V): Map<K, V>; clear; delete; has;
  keys(): K[]; values(): V[]; entries(): [K, V][]; forEach(visit: (value: V, key: K) => any);
};
type ReadonlyMap<K, V> = Map<K, V>;
type WeakMap<K, V> = Map<K, V>;
function Map<K, V>(entries: [K, V][]): Map<K, V>;
function WeakMap<K, V>(entries: [K, V][]): Map<K, V>;

type WeakRef<T> = { deref(): T };
function WeakRef<T>(target: T): WeakRef<T>;
function Proxy<T>(target: T): T;

// A promise counts as what it promises, and any value has these.
type Thenable<T> = { then<U>(use: (value: T) => U): U; catch(): T; finally(): T };
function Promise<T>(run: (resolve: (value: T) => void) => void): T;

type Record<K, V> = { [key: string]: V };
type Omit<T> = T;
type Extract<T, U> = T & U;
type NoInfer<T> = T;
type Uppercase = string;
type Lowercase = string;
type Capitalize = string;
type ReturnType<F> = F extends () => infer R ? R : never;
type Parameters<F> = F extends (...all: infer P) => any ? P : never;
type InstanceType<C> = C extends new () => infer R ? R : never;
type ConstructorParameters<C> = C extends new (...all: infer P) => any ? P : never;

// The static functions of the global with that name.
type Statics = {
  Array: { from<T, U = T>(items: T[], make: (item: T, index: number) => U): U[]; of<T>(item: T): T[] };
  Object: {
    keys(): string[]; getOwnPropertyNames(): string[]; freeze<T>(value: T): T; seal<T>(value: T): T;
    assign<T, U, V>(target: T, first: U, second: V): T & U & V;
    values<V>(value: Record<string, V>): V[]; entries<V>(value: Record<string, V>): [string, V][];
    fromEntries<V>(entries: [string, V][]): Record<string, V>;
  };
  Promise: {
    resolve<T>(value: T): T; all<T>(values: T): T; race<T>(values: T[]): T; any<T>(values: T[]): T;
    allSettled<T>(values: T[]): { status: string; value: T; reason }[];
  };
  JSON: { stringify: Text };
  Math: Record<string, Text>;
};
"""

_HOSTS = """
type Listener = (event: Event) => any;
type Finds = <E = Element>() => E;
function fetch(): Response;
function getComputedStyle(): CSSStyleDeclaration;

// What a method of this name gives, on any object of the platform or of a library that has no declarations here.
type Host = {
  addEventListener(kind: string, listener: Listener); removeEventListener(kind: string, listener: Listener);
  createElement: Finds; createElementNS: Finds; createTextNode: Finds; getElementById: Finds; querySelector: Finds;
  closest: Finds; cloneNode: Finds; appendChild: Finds; querySelectorAll<E = Element>(): E[];
  getBoundingClientRect(): DOMRect; getSelection(): Selection; getComputedStyle(): CSSStyleDeclaration;
  getContext(): RenderingContext; measureText(): TextMetrics; matchMedia(): MediaQueryList;
  arrayBuffer(): ArrayBuffer; blob(): Blob; getAttribute: Text; getPropertyValue: Text; getItem: Text;
  toString: Text; toISOString: Text; toFixed: Text; toLowerCase: Text; toUpperCase: Text; trim: Text;
  substring: Text; replaceAll: Text;
};
"""

DECLARATIONS = _LANGUAGE + _HOSTS

# A global interface of such a name only adds members to the platform's.
BUILT_IN_GLOBALS = frozenset(
    """Array ReadonlyArray Boolean Date Error Function JSON Map Math Number Object Promise RegExp Set String Symbol
    WeakMap WeakSet""".split()
)
