FILE = "m.py"
SHOP = """
class Tax:
    def rate(self): return 19
class Cart:
    sum: int; count: int; tax: Tax
    def add(self, price, free):
        if price > 0 and not free: self.sum = self.sum + price * self.tax.rate()
        else: self.sum = 0
    def tally(self, prices):
        for price in prices:
            if price > 9: self.add(price, False)
        return self.sum
    def clear(self): self.count = 0
"""
HEIRS = """
class Tool:
    def use(self): ...
class Base:
    size: int
    def run(self): self.hook()
    def hook(self): ...
    def rest(self): ...
# Le thé est déjà prêt, à côté de la fenêtre.
class Heir(Base):
    tool: Tool
    def __init__(self): self.left = 1
    def hook(self):
        if self.left > 0 and self.size > 0: self.tool.use()
    def other(self): self.right = 2
"""
CALLERS = """
from lib import Crate, Barrel, Failure
class Plain:
    def work(self): ...
class Built:
    def __init__(self, n): ...
    @property
    def size(self): return 1
class MakesPlain:
    def f(self): Plain(); Plain()
class MakesBuilt:
    def f(self): Built(1)
class MakesOutside:
    def f(self): Crate(); Barrel()
class HeirOfBuilt(Built):
    def __init__(self): super().__init__(1)
class HeirOfPlain(Plain):
    def __init__(self): super().__init__()
    def work(self): super().work()
class HeirOfOutside(Failure):
    def f(self): self.log(); self.log()
class OnKnown:
    def f(self, a: Crate, b: Crate, c: Barrel): a.open(); b.open(); c.open()
class OnMade:
    def f(self): a = Crate(); b = Barrel(); a.open(); b.open()
class OnUnknown:
    def f(self, a: Crate): a.top().open(); a.side().open()
class Reads:
    def f(self, a: Built, b: Crate): return a.size + b.size
class Refers:
    def f(self, a: Plain): return a.work
"""
