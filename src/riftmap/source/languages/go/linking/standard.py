"""The little of the standard library that linking needs, as Go declarations by import path.

A library's function can give a value of the project's types only if it is generic. Interfaces are here because the
project's own embed them.
"""

PREDECLARED = "builtin"

STUBS = {
    PREDECLARED: """
        type error interface { Error() string }
        type any = interface{}
        type comparable interface { ~struct{} }
        type byte = uint8
        type rune = int32
    """,
    "cmp": "func Or[T any](values ...T) T",
    "container/heap": """
        import "sort"
        type Interface interface { sort.Interface; Push(any); Pop() any }
    """,
    "context": """
        import "time"
        type Context interface { Deadline() (time.Time, bool); Done() <-chan struct{}; Err() error; Value(any) any }
    """,
    "encoding": """
        type BinaryMarshaler interface { MarshalBinary() ([]byte, error) }
        type BinaryUnmarshaler interface { UnmarshalBinary([]byte) error }
        type TextMarshaler interface { MarshalText() ([]byte, error) }
        type TextUnmarshaler interface { UnmarshalText([]byte) error }
    """,
    "encoding/json": """
        type Marshaler interface { MarshalJSON() ([]byte, error) }
        type Unmarshaler interface { UnmarshalJSON([]byte) error }
    """,
    "errors": "func AsType[E any](err error) (E, bool)",
    "flag": "type Value interface { String() string; Set(string) error }",
    "fmt": "type Stringer interface { String() string }",
    "io": """
        type Reader interface { Read([]byte) (int, error) }
        type Writer interface { Write([]byte) (int, error) }
        type Closer interface { Close() error }
        type Seeker interface { Seek(int64, int) (int64, error) }
        type ReaderAt interface { ReadAt([]byte, int64) (int, error) }
        type WriterAt interface { WriteAt([]byte, int64) (int, error) }
        type ReaderFrom interface { ReadFrom(Reader) (int64, error) }
        type WriterTo interface { WriteTo(Writer) (int64, error) }
        type ByteReader interface { ReadByte() (byte, error) }
        type ByteWriter interface { WriteByte(byte) error }
        type RuneReader interface { ReadRune() (rune, int, error) }
        type StringWriter interface { WriteString(string) (int, error) }
        type ReadWriter interface { Reader; Writer }
        type ReadCloser interface { Reader; Closer }
        type WriteCloser interface { Writer; Closer }
        type ReadSeeker interface { Reader; Seeker }
        type WriteSeeker interface { Writer; Seeker }
        type ReadSeekCloser interface { Reader; Seeker; Closer }
        type ReadWriteCloser interface { Reader; Writer; Closer }
        type ReadWriteSeeker interface { Reader; Writer; Seeker }
    """,
    "iter": """
        type Seq[V any] func(yield func(V) bool)
        type Seq2[K, V any] func(yield func(K, V) bool)
        func Pull[V any](seq Seq[V]) (func() (V, bool), func())
        func Pull2[K, V any](seq Seq2[K, V]) (func() (K, V, bool), func())
    """,
    "maps": """
        import "iter"
        func All[K, V any](m map[K]V) iter.Seq2[K, V]
        func Clone[M any](m M) M
        func Collect[K, V any](seq iter.Seq2[K, V]) map[K]V
        func Keys[K, V any](m map[K]V) iter.Seq[K]
        func Values[K, V any](m map[K]V) iter.Seq[V]
    """,
    "net": """
        import ("io"; "time")
        type Addr interface { Network() string; String() string }
        type Listener interface { Accept() (Conn, error); Close() error; Addr() Addr }
        type Conn interface {
            io.ReadWriteCloser
            LocalAddr() Addr
            RemoteAddr() Addr
            SetDeadline(time.Time) error
            SetReadDeadline(time.Time) error
            SetWriteDeadline(time.Time) error
        }
    """,
    "net/http": """
        type Flusher interface { Flush() }
        type Handler interface { ServeHTTP(ResponseWriter, *Request) }
        type ResponseWriter interface { Header() Header; Write([]byte) (int, error); WriteHeader(int) }
        type RoundTripper interface { RoundTrip(*Request) (*Response, error) }
    """,
    "slices": """
        import "iter"
        func All[E any](s []E) iter.Seq2[int, E]
        func AppendSeq[S any](s S) S
        func Backward[E any](s []E) iter.Seq2[int, E]
        func Chunk[S any](s S) iter.Seq[S]
        func Clip[S any](s S) S
        func Clone[S any](s S) S
        func Collect[E any](seq iter.Seq[E]) []E
        func Compact[S any](s S) S
        func CompactFunc[S any](s S) S
        func Concat[S any](slices ...S) S
        func Delete[S any](s S) S
        func DeleteFunc[S any](s S) S
        func Grow[S any](s S) S
        func Insert[S any](s S) S
        func Max[E any](s []E) E
        func MaxFunc[E any](s []E) E
        func Min[E any](s []E) E
        func MinFunc[E any](s []E) E
        func Repeat[S any](s S) S
        func Replace[S any](s S) S
        func Sorted[E any](seq iter.Seq[E]) []E
        func SortedFunc[E any](seq iter.Seq[E]) []E
        func SortedStableFunc[E any](seq iter.Seq[E]) []E
        func Values[E any](s []E) iter.Seq[E]
    """,
    "sort": "type Interface interface { Len() int; Less(int, int) bool; Swap(int, int) }",
    "sync": """
        type Locker interface { Lock(); Unlock() }
        type Mutex struct{}
        func (*Mutex) Lock()
        func (*Mutex) TryLock() bool
        func (*Mutex) Unlock()
        func OnceValue[F any](f F) F
        func OnceValues[F any](f F) F
    """,
    "sync/atomic": """
        type Pointer[T any] struct{}
        func (*Pointer[T]) CompareAndSwap(old, new *T) bool
        func (*Pointer[T]) Load() *T
        func (*Pointer[T]) Store(value *T)
        func (*Pointer[T]) Swap(value *T) *T
    """,
    "unique": """
        type Handle[T any] struct{}
        func (Handle[T]) Value() T
        func Make[T any](value T) Handle[T]
    """,
    "unsafe": """
        func Slice[T any](first *T) []T
        func SliceData[T any](s []T) *T
    """,
    "weak": """
        type Pointer[T any] struct{}
        func (Pointer[T]) Value() *T
        func Make[T any](value *T) Pointer[T]
    """,
}
