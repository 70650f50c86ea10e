from healthread.documents.pdf.reader import page_picture as page_picture  # moved
