"""What play shows: pages, mail, PDFs and exports, all read from attempts."""
