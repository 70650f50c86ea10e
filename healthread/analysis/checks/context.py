from healthread.languages import DEFAULT_LANGUAGE
from healthread.text.context import follows_a_brand as follows_a_brand  # moved
from healthread.text.context import has_digit as has_digit  # moved
from healthread.text.context import places_of as places_of  # moved
from healthread.text.context import text_around as text_around  # moved
from healthread.text.context import word_after as word_after  # moved
from healthread.text.context import word_before as word_before  # moved

BE = DEFAULT_LANGUAGE.word_class("words.forms_of_be")
