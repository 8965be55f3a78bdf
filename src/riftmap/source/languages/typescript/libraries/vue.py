"""Vue's reactive values, as far as values of the project pass through them."""

MODULES = ("vue", "@vue/reactivity", "@vue/runtime-core", "@vue/composition-api")

HELD = "__held"  # the member that tells a ref from any other object with a `value`

DECLARATIONS = """
type Ref<T> = { value: T; __held: T };
type ShallowRef<T> = Ref<T>;
type ComputedRef<T> = Ref<T>;
type WritableComputedRef<T> = Ref<T>;
type MaybeRef<T> = T | Ref<T>;
type MaybeRefOrGetter<T> = T | Ref<T> | (() => T);
type ToRefs<T> = { [K in keyof T]: Ref<T[K]> };
type Reactive<T> = T;
type UnwrapRef<T> = T;
type DeepReadonly<T> = T;

function ref<T>(value: T): Ref<T>;
function shallowRef<T>(value: T): Ref<T>;
function useTemplateRef<T>(): Ref<T>;
function computed<T>(get: (() => T) | { get: () => T }): Ref<T>;
function toRef<T>(): Ref<T>;
function toRefs<T>(value: T): ToRefs<T>;
function unref<T>(value: MaybeRef<T>): T;
function toValue<T>(value: MaybeRefOrGetter<T>): T;
function reactive<T>(value: T): T;
function shallowReactive<T>(value: T): T;
function readonly<T>(value: T): T;
function markRaw<T>(value: T): T;
function toRaw<T>(value: T): T;
function watch<T>(source: Ref<T> | (() => T), react: (now: T, before: T) => any);

type InjectionKey<T> = { injected: T };
function inject<T>(key: InjectionKey<T>): T;

function defineProps<T>(): T;
function withDefaults<T>(props: T): T;
function defineModel<T>(): Ref<T>;
"""

# The compiler of single-file components provides these, with no import.
MACROS = ("defineProps", "withDefaults", "defineModel")
