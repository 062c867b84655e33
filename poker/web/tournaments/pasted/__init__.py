"""Reading tables as people paste them, from a site, a spreadsheet or a chat."""
