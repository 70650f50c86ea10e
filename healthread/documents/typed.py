from healthread.documents.word_processor import flags as flags  # moved
from healthread.documents.word_processor import title_of as title_of  # moved
