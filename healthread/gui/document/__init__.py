"""The open document, which Write, the review and the export all work on."""
