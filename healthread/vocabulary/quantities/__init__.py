"""The one reader of quantities, under the dose and number checks and the meaning check.

`pieces` cuts a sentence up, `quantity_reader` says what its quantities mean, and `written` says
where and how they are written. The units are in `healthread.text.units`.
"""
