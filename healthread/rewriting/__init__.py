"""From one version of a text to the next: fixes, the meaning check, and before and after."""
