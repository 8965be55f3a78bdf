from programs import typescript

FILE = "m.vue"
SHOP = f'<script lang="ts">{typescript.SHOP}</script>'
HEIRS = f'<script lang="ts">{typescript.HEIRS}</script>'
CALLERS = f'<script lang="ts">{typescript.CALLERS}</script>'
WRAPPERS = {FILE: "<script>function f(x) {{ {} }}</script>"}
