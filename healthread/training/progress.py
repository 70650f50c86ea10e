from healthread.processes.progress import Report, Steps, TimeLeft  # moved

__all__ = ["Report", "Steps", "TimeLeft"]
