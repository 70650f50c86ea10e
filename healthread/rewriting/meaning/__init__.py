"""The meaning check: what a rewrite lost, changed, added, swapped or moved.

In the order of the work:

- `facts` finds what a sentence says: doses, times, medicines, negations and so on.
- `passages` makes each sentence a `Passage`, with its facts, its clauses and its heading.
- `alignment` matches the passages of the two versions.
- `differences` and `rearrangements` compare matched passages, as `mentions` presents them.
- `check` runs all this, and gives each `meaning_change` that a person must look at.
- `confirmations` says which of those were confirmed, and `rows` lays the versions side by side.
"""
