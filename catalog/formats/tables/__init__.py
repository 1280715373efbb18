"""Tables with one paper a row: CSV, TSV and XLSX."""
