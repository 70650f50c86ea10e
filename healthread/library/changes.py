from healthread.library.disk_changes import (
    leave_out_report,  # moved
    look_for_changes,  # moved
)

__all__ = ["leave_out_report", "look_for_changes"]
