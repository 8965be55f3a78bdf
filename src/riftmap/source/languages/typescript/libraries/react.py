"""React's hooks and components, as far as values of the project pass through them."""

MODULES = ("react", "React", "preact")

DECLARATIONS = """
type SetStateAction<S> = (before: S) => S;
type Dispatch<A> = (action: A) => void;
function useState<S>(start: S | (() => S)): [S, Dispatch<SetStateAction<S>>];
function useReducer<S>(reduce: (state: S) => any): [S, Function];
function useMemo<T>(make: () => T): T;
function useCallback<T>(callback: T): T;
function useDeferredValue<T>(value: T): T;
function useSyncExternalStore<T>(subscribe, read: () => T): T;

type RefObject<T> = { current: T };
type MutableRefObject<T> = RefObject<T>;
type Ref<T> = RefObject<T>;
type ForwardedRef<T> = RefObject<T>;
function useRef<T>(start: T): RefObject<T>;
function createRef<T>(): RefObject<T>;

type Context<T> = { Provider: FC<{ value: T }>; Consumer; displayName: string };
function createContext<T>(start: T): Context<T>;
function useContext<T>(context: Context<T>): T;

type PropsWithChildren<P> = P & { children: ReactNode };
type FC<P> = { (props: PropsWithChildren<P>): ReactNode; displayName: string; defaultProps: P };
type FunctionComponent<P> = FC<P>;
type ComponentType<P> = FC<P>;
type ComponentProps<C> = C extends (props: infer P) => any ? P : Attributes;
function memo<P>(component: (props: P) => any, areEqual: (before: P, now: P) => any): FC<P>;
function forwardRef<T, P>(render: (props: P, ref: RefObject<T>) => any): FC<P>;

type Instance<P, S> = { props: PropsWithChildren<P>; state: S; setState(change: (state: S, props: P) => any) };
function Component<P, S>(): Instance<P, S>;
function PureComponent<P, S>(): Instance<P, S>;
"""
