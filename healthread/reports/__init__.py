"""Reports and exports: charts, PDF, HTML, Word and spreadsheets."""
