"""Svelte's stores and contexts, as far as values of the project pass through them."""

MODULES = ("svelte",)

DECLARATIONS = """
type Readable<T> = { subscribe(react: (value: T) => any): Function };
type Writable<T> = { subscribe(react: (value: T) => any): Function; set(value: T); update(change: (value: T) => T) };

function readable<T>(value: T): Readable<T>;
function writable<T>(value: T): Writable<T>;
function derived<S, T>(source: Readable<S>, make: (value: S) => T): Readable<T>;
function get<T>(store: Readable<T>): T;

function getContext<T>(): T;
function untrack<T>(read: () => T): T;
"""
