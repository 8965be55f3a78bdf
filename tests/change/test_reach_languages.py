"""Cases, set-up and implicit calls in each language but Python."""

import pytest

JAVA = {
    "src/main/java/shop/Shop.java": """
        package shop;
        interface Codec<T> { T encode(T text); }
        class Upper implements Codec<String> {
            static final int[] TABLE = table();
            static int[] table() { return null; }
            public String encode(String text) { return text; }
            @Override public String toString() { return ""; }
        }
        class Lower implements Codec<String> { public String encode(String text) { return text; } }
        class Source extends java.io.InputStream {
            @Override
            public int read() { return 0; }
            public void spare() {
                new Object() {
                    @Override public int hashCode() { return 0; }
                };
            }
        }
        class Shop {
            static void open() {}
            static int sizes() { return 0; }
            static int each(int size) { return 0; }
        }
    """,
    "src/test/java/shop/CodecTest.java": """
        package shop;
        abstract class CodecTest {
            abstract Codec<String> codec();
            @BeforeEach void before() { Shop.open(); }
            @Test void encodes() { codec().encode(""); }
        }
    """,
    "src/test/java/shop/UpperTest.java": """
        package shop;
        class UpperTest extends CodecTest {
            Codec<String> codec() { return new Upper(); }
        }
    """,
    "src/test/java/shop/OtherTest.java": """
        package shop;
        import java.util.stream.*;
        class OtherTest {
            static Stream<Integer> numbers() { return Stream.of(Shop.sizes()); }
            @ParameterizedTest
            @MethodSource("numbers")
            void sized(int size) { IntStream.of(size).map(Shop::each); }
            @Test void streams() { new java.io.BufferedInputStream(new Source()); new Lower(); }
        }
    """,
}
KOTLIN = {
    "src/main/kotlin/Shop.kt": """
        package shop
        class Money(val cents: Int) {
            operator fun plus(other: Money) = Money(cents + other.cents)
            fun spare() = 0
        }
        object Rates {
            init { load() }
            fun rate() = 1
        }
        fun load() {}
        fun open() {}
        fun String.slug() = this
    """,
    "src/test/kotlin/ShopTest.kt": """
        package shop
        import kotlin.test.Test
        class ShopTest {
            @BeforeTest fun before() { open() }
            @Test
            fun `adds money`() { Money(1) + Money(2) }
        }
    """,
    "src/test/kotlin/ShopSpec.kt": """
        package shop
        import io.kotest.core.spec.style.DescribeSpec
        class ShopSpec : DescribeSpec({
            describe("text") {
                it("has a slug") {
                    "a".slug()
                }
                it("has a rate") {
                    Rates.rate()
                }
            }
        })
    """,
}
CSHARP = {
    "Shop/Shop.cs": """
        namespace Shop;
        public interface IStore { int Count(); }
        public class Store : IStore, System.IDisposable {
            static Store() { Tools.Load(); }
            public int Count() => 1;
            public int Size => Tools.Measure();
            public void Dispose() {}
            public void Spare() {}
        }
        public class Filter : Outside.IFilter { public void Apply() {} }
        public static class Tools {
            public static void Load() {}
            public static void Open() {}
            public static int Measure() => 1;
        }
    """,
    "Shop.Tests/StoreTests.cs": """
        namespace Shop.Tests;
        public class StoreTests {
            public StoreTests() { Tools.Open(); }
            [Fact]
            public void Counts() { using IStore store = new Store(); store.Count(); }
            [Theory, InlineData(1)]
            public void Filters(int size) { Outside.Use(new Filter()); }
        }
    """,
    "Shop.Tests/SizeTests.cs": """
        namespace Shop.Tests;
        public class SizeTests {
            [Test] public void Sizes(Store store) { var size = store.Size; }
        }
    """,
}
TYPESCRIPT = {
    "src/shop.ts": """
        import * as plugins from './plugins'
        export function open() {}
        export function add() {}
        export function pay() {}
        export function share() {}
        export function spare() {}
        function build() { return { left() {}, right() {} } }
        export const { left, right } = build()
        export interface Sink { put(): void }
        export class Pipe { put() {} }
        export function drain(sink: Sink) { sink.put() }
        export function plug(all: any = plugins) { all.wire() }
    """,
    "src/store.ts": "function reduce() {}\nexport default wrap(reduce)\n",
    "test/store.test.ts": "import store from '../src/store'\nit('stores', () => store())\n",
    "src/plugins.ts": "export function wire() {}\n",
    "test/suite.ts": """
        import { share } from '../src/shop'
        export function suite() {
          it('shares', () => share())
        }
    """,
    "test/shop.test.ts": """
        import { open, add, pay, left, drain, Pipe, plug } from '../src/shop'
        import { suite } from './suite'
        describe('cart', () => {
          beforeEach(() => open())
          it("adds", async () => {
            const text = `
        flush left`
            add()
          })
          describe('paying', () => {
            test.each([
              [1],
            ])('pays %i', () => {
              pay()
            })
          })
        })
        test('left', () => left())
        test('drains', () => drain(new Pipe()))
        test('plugs', () => plug())
        describe('shared', () => {
          suite()
        })
    """,
}
COMPONENTS = {
    "src/tools.ts": "".join(f"export function {name}() {{}}\n" for name in "save load count bump spare".split()),
    "src/Page.vue": """
        <script setup lang="ts">
        import Part from './Part.vue'
        import { save, spare } from './tools'
        function onClick() { save() }
        </script>
        <template><Part @click="onClick" /></template>
    """,
    "src/Part.vue": """
        <script>
        import { load } from './tools'
        export default { mounted() { load() } }
        </script>
    """,
    "src/Counter.svelte": """
        <script>
        import { count, bump } from './tools'
        const start = count()
        </script>
        <button onclick={() => bump()}>{start}</button>
    """,
    "src/page.test.ts": """
        import Page from './Page.vue'
        import Counter from './Counter.svelte'
        it('mounts', () => mount(Page))
        it('renders', () => render(Counter))
    """,
}
GO = {
    "go.mod": "module example.org/shop\n",
    "shop.go": """
        package shop
        type Sizer interface{ Size() int }
        type Box struct{}
        func (Box) Size() int { return 1 }
        func (Box) String() string { return "" }
        func (Box) Spare() {}
        type Bag struct{}
        func (Bag) Size() int { return 2 }
        func Total(each Sizer) int { return each.Size() }
        func Open() {}
        func Timed() {}
        var Default func()
        func fallback() {}
        func init() { Default = fallback }
    """,
    "disk_linux.go": "package shop\nfunc flush() {}\n",
    "disk_windows.go": "package shop\nfunc flush() { viaHandle() }\nfunc viaHandle() {}\n",
    "main_test.go": 'package shop\nimport "testing"\nfunc TestMain(m *testing.M) { Open() }\n',
    "box_test.go": """
        package shop
        import "testing"
        func TestBox(t *testing.T) {
            t.Run("total", func(t *testing.T) { Total(Box{}) })
        }
        func BenchmarkBox(b *testing.B) { Timed() }
    """,
    "bag_test.go": """
        package shop
        import "testing"
        func TestBag(t *testing.T) { var bag Bag; Total(bag) }
        func ExampleDefault() { Default(); flush() }
    """,
}
RUST = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": """
        pub trait Priced { fn price(&self) -> u32; }
        pub struct Item;
        impl Priced for Item {
            fn price(&self) -> u32 { 1 }
        }
        impl Drop for Item {
            fn drop(&mut self) {}
        }
        impl Item {
            pub fn spare(&self) {}
        }
        pub fn total(each: &dyn Priced) -> u32 { each.price() }
        impl Priced for u32 {
            fn price(&self) -> u32 { plain() }
        }
        fn plain() -> u32 { 0 }
        pub fn open() {}
        fn hidden() {}

        #[cfg(test)]
        mod tests {
            use super::*;
            fn helper() { hidden() }
            #[test]
            fn hides() { helper() }
            #[test]
            fn totals() { total(&Item); }
        }
    """,
    "tests/outside.rs": "#[tokio::test]\nasync fn opens() { shop::open() }\n",
}
CPP = {
    "src/shop.h": """
        class Shop {
        public:
          ~Shop() {}
          int add() { return 1; }
          int spare() { return 0; }
        };
        int pay() { return 2; }
    """,
    "tests/shop_test.cpp": """
        #include "../src/shop.h"
        TEST(Till, Adds) {
          Shop shop = Shop();
          shop.add();
        }
        TEST(Till, Pays)
        {
          pay();
        }
    """,
    "tests/test_plain.c": '#include "../src/shop.h"\nint main(void) { assert(pay()); }\n',
}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param(
            JAVA,
            {
                "Upper.encode": ["UpperTest.encodes"],
                "Upper.table": ["UpperTest.encodes"],
                "Upper.toString": ["UpperTest.encodes"],
                "Shop.open": ["UpperTest.encodes"],
                "Shop.sizes": ["OtherTest.sized"],
                "Shop.each": ["OtherTest.sized"],
                "Source.read": ["OtherTest.streams"],
                "Source.spare": [],
            },
            id="java",
        ),
        pytest.param(
            KOTLIN,
            {
                "Money.plus": ["ShopTest.adds money"],
                "open": ["ShopTest.adds money"],
                "slug": ["text > has a slug"],
                "load": ["text > has a rate"],
                "spare": [],
            },
            id="kotlin",
        ),
        pytest.param(
            CSHARP,
            {
                "Store.Count": ["StoreTests.Counts"],
                "Tools.Open": ["StoreTests.Counts", "StoreTests.Filters"],
                "Tools.Load": ["SizeTests.Sizes", "StoreTests.Counts"],
                "Store.Dispose": ["SizeTests.Sizes", "StoreTests.Counts"],
                "Tools.Measure": ["SizeTests.Sizes"],
                "Filter.Apply": ["StoreTests.Filters"],
                "Spare": [],
            },
            id="csharp",
        ),
        pytest.param(
            TYPESCRIPT,
            {
                "add": ["cart > adds"],
                "pay": ["cart > paying > pays %i"],
                "open": ["cart > adds", "cart > paying > pays %i"],
                "build": ["left"],
                "Pipe.put": ["drains"],
                "wire": ["plugs"],
                "reduce": ["stores"],
                "share": ["shared", "shares"],
                "spare": [],
            },
            id="typescript",
        ),
        pytest.param(
            COMPONENTS,
            {"save": ["mounts"], "load": ["mounts"], "count": ["renders"], "bump": ["renders"], "spare": []},
            id="components",
        ),
        pytest.param(
            GO,
            {
                "Box.Size": ["TestBox"],
                "Box.String": ["TestBox"],
                "Bag.Size": ["TestBag"],
                "Open": ["ExampleDefault", "TestBag", "TestBox"],
                "fallback": ["ExampleDefault"],
                "viaHandle": ["ExampleDefault"],
                "Timed": [],
                "Spare": [],
            },
            id="go",
        ),
        pytest.param(
            RUST,
            {
                "hidden": ["hides"],
                "Item.price": ["totals"],
                "Item.drop": ["totals"],
                "open": ["opens"],
                "plain": ["totals"],
                "spare": [],
            },
            id="rust",
        ),
        pytest.param(
            CPP,
            {"add": ["Till, Adds"], "~Shop": ["Till, Adds"], "pay": ["", "Till, Pays"], "spare": []},
            id="c",
        ),
    ],
)
def test_each_function_is_reached_by_its_own_cases(reaching, files, expected):
    cases = reaching(files)
    assert {place: sorted(cases(place)) for place in expected} == expected


def test_inline_tests_count_where_no_file_is_one_of_tests(analysed):
    code = analysed({path: text for path, text in RUST.items() if not path.startswith("tests/")})
    assert code.impact("hidden")["file", "case", "distance"].rows() == [("src/lib.rs", "hides", 2)]
