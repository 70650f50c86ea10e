from healthread.analysis.checklists.items import PartScore as PartScore  # moved
from healthread.analysis.checklists.items import effective_answers as effective_answers  # moved
from healthread.analysis.checklists.items import ruled_out_by as ruled_out_by  # moved
from healthread.analysis.checklists.items import score_checklist as score_checklist  # moved
