FILE = "m.go"
SHOP = """
package m
type Tax struct{}
func (t Tax) rate() int { return 19 }
type Cart struct { sum int; count int; tax Tax }
func (c *Cart) add(price int, free bool) {
    if price > 0 && !free { c.sum = c.sum + price * c.tax.rate() } else { c.sum = 0 }
}
func (c *Cart) tally(prices []int) int {
    for _, price := range prices { if price > 9 { c.add(price, false) } }
    return c.sum
}
func (c *Cart) clear() { c.count = 0 }
"""
HEIRS = """
package m
type Tool struct{}
func (t Tool) use() {}
type Base struct { size int }
func (b *Base) run() { b.hook() }
func (b *Base) hook() {}
func (b *Base) rest() {}
// Le thé est déjà prêt,
// à côté de la fenêtre.
type Heir struct { Base; left, right int; tool Tool }
func (h *Heir) start() { h.left = 1 }
func (h *Heir) hook() { if h.left > 0 && h.size > 0 { h.tool.use() } }
func (h *Heir) other() { h.right = 2 }
"""
CALLERS = """
package m
import "example.com/lib"
type Plain struct{}
func (p Plain) work() {}
type Built struct { n int }
func (b Built) size() int { return 1 }
type MakesPlain struct{}
func (MakesPlain) f() { _ = Plain{}; _ = &Plain{} }
type MakesBuilt struct{}
func (MakesBuilt) f() { _ = Built{n: 1} }
type MakesOutside struct{}
func (MakesOutside) f() { _ = lib.Crate{}; _ = lib.Barrel{} }
type HeirOfBuilt struct { Built }
func (h *HeirOfBuilt) start() { h.Built = Built{1} }
type HeirOfPlain struct { Plain }
func (h HeirOfPlain) work() { h.Plain.work() }
type HeirOfOutside struct { lib.Failure }
func (h HeirOfOutside) f() { h.Log(); h.Log() }
type OnKnown struct{}
func (OnKnown) f(a lib.Crate, b *lib.Crate, c lib.Barrel) { a.Open(); b.Open(); c.Open() }
type OnMade struct{}
func (OnMade) f() { a := lib.Crate{}; b := &lib.Barrel{}; a.Open(); b.Open() }
type OnUnknown struct{}
func (OnUnknown) f(a lib.Crate) { a.Top().Open(); a.Side().Open() }
type Reads struct{}
func (Reads) f(a Built, b lib.Crate) int { return a.size() + b.Size }
type Refers struct{}
func (Refers) f(a Plain) func() { return a.work }
"""
DIFFERENCES = dict(mfa=0.4)  # there are no constructors, so `start` counts as a method
WRAPPERS = {"m.go": "package m\nfunc f(x int) int {{ {} }}\n"}
