# memory: more memory than its limit
hoard = None
for _ in range(4_000_000):
    hoard = (hoard,)
