from healthread.gui.library.library_tab import LibraryTab  # moved

__all__ = ["LibraryTab"]
