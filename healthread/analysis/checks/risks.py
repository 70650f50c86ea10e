from healthread.analysis.checks.numbers import mixed_groups as mixed_groups  # moved
