from healthread.analysis.checks.sentences import passives as passives  # moved
