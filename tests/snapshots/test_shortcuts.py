import json
import subprocess
import sys
from pathlib import Path

import healthread

DOCUMENTS = sorted((Path(__file__).parent / "documents").iterdir())
# In a process of its own, so that nothing is remembered from a run with the shortcuts on.
WITHOUT_SHORTCUTS = """
import json, sys, healthread
from healthread.text.shortcuts import switched_off
with switched_off():
    print(json.dumps([healthread.analyze_file(path).to_dict() for path in sys.argv[1:]]))
"""


def test_no_fast_pre_test_changes_a_whole_documents_results():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_SHORTCUTS, *DOCUMENTS])
    assert json.loads(printed) == [healthread.analyze_file(path).to_dict() for path in DOCUMENTS]
