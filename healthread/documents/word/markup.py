from healthread.documents.word.elements import element as element  # moved
from healthread.documents.word.elements import run as run  # moved
