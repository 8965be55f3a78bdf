"""Valid code that the grammars lack. Each line of a sample is a file of its own."""

import pytest

C = r"""
int say(const char *format, ...) MUST_CHECK LIKE_PRINTF(1, 2);
int f(va_list r) { return *va_arg(r, const char *) + va_arg(r, unsigned long) + va_arg(r, struct s *)->n; }
void f(va_list r) { void (*g)(int) = va_arg(r, void (*)(int)); char **p = va_arg(r, char **); T *q = va_arg(r, T *); }
int f(int a) { typeof(a) b = a; __typeof__(*p) c; const typeof(a + 1) *d; typeof_unqual(int *) e; return (typeof(b))a; }
typeof(int *) g; typedef __typeof(sizeof 0) size; typeof(f) *h(typeof(g) x);
int f(void) { __auto_type a = 1; auto b = 2; return a; }
_Atomic(int) a; _Atomic(struct s *) b; _BitInt(7) c; unsigned _BitInt(9) d;
double _Complex z; float complex w; unsigned __int128 big; unsigned __int64 n; long double _Complex y;
void f(int a) { switch (a) { case 1 ... 5: break; case 'a' ... 'z': default: } }
void f(void) { void *p = &&out; goto *p; out: }
void f(void) { __label__ a; a: int b = 1; }
_Static_assert(sizeof(int) == 4, ""); static_assert(1); struct s { _Static_assert(1, ""); int a; };
struct s { int : 3; unsigned : 0; int a : 1 __attribute__((packed)); };
enum e : unsigned char { A [[deprecated]] = 1, B __attribute__((unused)), };
int f(int n, int a[static n], int b[*], int c[const]);
int f(int a) { return _Generic(a, int: 1, const char *: 2, default: 0) ?: __builtin_types_compatible_p(int, char *); }
int n = offsetof(struct s, a.b[2]); int m = __builtin_offsetof(struct s, a);
void f(void) { list_for_each_entry(p, &head, link) { g(p); } TAILQ_FOREACH(p, &q, e) g(p); }
static int __init start(void) { return 0; } static long copy(char __user *to, __unused int n);
static void __attribute__((noreturn)) die(void); void * __attribute__((malloc)) get(void); int a __attribute__((unused)) = 1;
void f(void) { __asm__ __volatile__("" ::: "memory"); __asm { mov eax, 1 } register int r asm("r1"); }
int f(_In_ const char *a, _Out_writes_(n) char *b, _Inout_opt_ size_t *n);
void f(void) { _Pragma("omp parallel") for (;;) {} }
int f(void) { int a[3] = {}; struct s b = { a: 1 }; return (static int){1}; }
local int f(void) { return 0; } asmlinkage long g(void);
static const a = 1; main() { return 0; } extern g();
struct s { LIST_ENTRY(s) link; TAILQ_HEAD(, t) all; }; static RB_HEAD(tree, s) root = RB_INITIALIZER(); DECLARE(struct s, n);
void f(void) { ASSERT_OP(a, <=, b); RUN(a = 1; b = 2;); WITH({ g(); }); LOG(a,); }
_Thread_local int a; __thread int b; thread_local int c; constexpr int d = 1'000; _Noreturn void f(void); alignas(8) int e;
void f(void) __nonnull((1)); int g(int) __printf(1, 2);
int f(void) { TRY { g(); } CATCH(...) { h(); } } struct s { ONLY_FIELDS }; enum e { A, ALL_ITEMS(X) B, PAIR(c), };
EXPORT(void f(int a)); typedef int (WINAPI *call)(int a); const char *s = "a" NUMBER(1) "b"; API(char *) name(int a, int b);
"""
CPP = r"""
class SHOP_API [[nodiscard]] Cart { public: Cart(const Cart& other); };
template <typename T, typename If<T>::type* = nullptr> void f(T a, When<T>* = nullptr);
void f(const S& s = {}, T t = {1, 2}, U u = {.a = 1}, V = {}, W w = {{1}, {2}});
template <class T, T v = {}> struct A { A(int a = {}) : b{a} {} }; auto l = [](S s = {}) {};
int f(va_list r) { typeof(r) c; return *va_arg(r, const char *) + va_arg(r, std::vector<int> *)->size(); }
void f() { (a->*b)(1); (c.*d)(2); x = static_cast<int (A::*)(int) const>(&B::g); } using P = int A::*; void g(int A::*);
template class A<int>; extern template class n::B<char, 2>; extern template void f<int>(int); template struct C<D>;
auto f() -> decltype(a(), b(), int()); using X = decltype(typename T::type(), 0);
void f() { operator()<bool>(1); a.operator[](2); p->operator=(b); a.template operator()<int>(); x.operator bool(); p->~T(); p->A::~A(); }
struct A { void f(this A& self); void g(this auto&& self); static int operator()(); int operator[](int, int); A(int) = delete("no"); };
void f() { if consteval { g(); } else { h(); } if !consteval {} a[1, 2]; auto x = auto(1); }
class A : public QObject { Q_OBJECT public slots: void a(); signals: void b(); private Q_SLOTS: void c() { emit b(); foreach (int a, all) { g(a); } } };
namespace [[deprecated]] a {} namespace b::inline c {} namespace d VISIBLE(default) {} inline namespace e __attribute__((x)) {}
struct A { int a : 3 = 1; int b : 2 {0}; int : 0; friend class B<int>; friend B; friend typename T::x; friend struct ::C; };
void f() { try { g(); } catch (...) { throw; } a = b ? c : throw E(); delete[] p, q; ::delete p; new (p) T{}; new int*[3]; new (T*); }
template <class... T> struct A : T... { using T::operator()...; using T::T...; A() : T()... {} };
template <class T> concept C = requires(T a) { { a.f() } noexcept -> D<int>; typename T::x; requires E<T>; }; void f(C auto x);
template <class T> A(T) -> A<T>; template <class T> explicit A(T*) -> A<T>; template <class T> requires (!B<T>) && C<T> void f();
auto a = 1_km + 2.0_m; auto s = "a"s; int operator""_km(unsigned long long); int operator "" _m(long double); auto z = 1uz;
void f() { int a = unsigned(1) + long(2); auto t = typeid(int).name(); auto u = typeid(const A*).name(); sizeof...(T); noexcept(g()); alignof(A); }
void f() { for (auto& [a, b] : m) {} if (auto [x, y] = g(); x) {} while (A* p = next()) {} switch (int a = 1; a) { [[likely]] case 1: break; } }
auto l = []<class T>(T a) mutable constexpr noexcept -> int { return 1; }; auto m = [] mutable {}; auto n = [&, ...a = b] {}; auto o = [*this]() static {};
class A FINAL : public B { A(int a); }; class API C FINAL { C(int a); }; struct alignas(8) D final {}; class __declspec(align(8)) E {};
struct A { API A(int a) : b(a) {} API ~A(); API explicit A(char); }; INLINE A::A(long c) : b(c) {} INLINE A::~A() {}
template <class T, ENABLE_IF(!B<T>::value)> void f(T a) { if CONSTEXPR (a) {} }
void f() { EXPECT_THROW({ g(); }, E); EXPECT_THROW(A a(1), E); CHECK_TYPE(const A&, b); BOOST_FOREACH(const A& a, all) { g(a); } }
struct A { MOCK_METHOD(int, f, (int a, char* b), (const, override)); Q_PROPERTY(int a READ a WRITE setA) operator int*() const; operator const char*(); };
int (A::*p)(int) = &A::f; typedef void (A::*M)(); int A::*q; void (*signal(int, void (*)(int)))(int); int (&r)[3] = a; template <int N> char (&g(int (&)[N]))[N];
enum class A : int; enum struct B : unsigned long { x }; using enum A; using T [[deprecated]] = int; extern "C" { int f(); } static_assert(A<1>::v);
void f() { return {}; g({1, 2}); a = {}; a += {1}; x[{1, 2}] = 3; co_return {}; co_yield {1}; for (int a : {1, 2}) {} }
template <> struct A<int>::B<char> {}; template <template <class> class T = A> struct C; template <class T> template <class U> void A<T>::f() {} template <auto N> int v = N;
void f() throw(); void g() noexcept(noexcept(h())); struct A { virtual void f() const & = 0; auto g() && -> int override; A() try : a(1) {} catch (...) {} };
"""
CSHARP = r"""
unsafe class A { ref int F() { G(in *(int*)null); return ref *(int*)null; } }
class A { [set: B] int P { get; set; } }
"""
JAVA = r"""
class A { long a = 0_7; int \u0061b; }
"""
SAMPLES = {"c": C, "cpp": CPP, "cs": CSHARP, "java": JAVA}


@pytest.mark.parametrize("extension", SAMPLES)
def test_valid_syntax_is_parsed_whole(link, extension):
    files = {f"line{at}.{extension}": line for at, line in enumerate(SAMPLES[extension].strip().splitlines())}
    linked = link(files)
    assert linked.model.files.height == len(files)
    assert [files[path] for path in linked.partial] == []


@pytest.mark.parametrize("code", ["int f(void) { return 1 +; }", "int f( { g(); }", "struct s { int a;", "int a = ;"])
@pytest.mark.parametrize("extension", ["c", "cpp"])
def test_broken_syntax_is_still_reported(link, code, extension):
    assert link({f"a.{extension}": code}).partial == {f"a.{extension}"}


def test_mended_code_keeps_its_lines_and_the_names_that_it_uses(link):
    code = """
        #include "all.h"
        void *first(va_list rest) {
            TRY
            { typeof(
                origin) copy;
              EACH_ITEM(rest) {
                return va_arg(rest,
                    struct item *); } }
        }
    """
    headers = {"item.h": "struct item { int a; };", "origin.h": "int origin;", "try.h": "#define TRY"}
    linked = link(headers | {"all.h": "".join(f'#include "{name}"\n' for name in headers), "use.c": code})
    assert not linked.partial
    assert [linked.edge("use.c", target)["line"] for target in ("try.h", "origin.h", "item")] == [3, 5, 8]


def test_a_default_in_braces_makes_a_parameter_optional(link):
    code = "struct Mode {}; struct A { void open(Mode a = {}, Mode b = {1}); void open(int, int, int); };"
    linked = link({"a.cpp": code})
    assert not linked.partial
    assert linked.values("A", "wmc", "ce") == (2, 1)


def test_branches_may_each_be_the_one_statement_of_a_loop(link):
    code = "void f(void) {\ndo\n#if A\none();\n#else\ntwo();\n#endif\nwhile (1);\n}"
    linked = link({"use.c": code, "one.c": "void one(void) {}", "two.c": "void two(void) {}"})
    assert not linked.partial
    assert linked.uses("use.c") == {"one.c", "two.c"}


def test_a_module_unit_keeps_its_declarations(link):
    code = """
        module;
        #include <vector>
        export module shop.goods:jar;
        import std;
        import <string>;
        export import :lid;
        export class Lid {};
        export { struct Jar { Lid lid; }; }
        export namespace shop { template <class T> class Box {}; }
        module :private;
    """
    linked = link({"jar.cpp": code})
    assert not linked.partial
    assert linked.metrics.keys() >= {"Lid", "Jar", "shop.Box"}
    assert linked.edge("Jar", "Lid")["line"] == 8
    assert linked.unresolved == {"shop.goods:lid"}
