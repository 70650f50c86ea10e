"""The review of the open document: its checklists, its before and after, and its report."""
