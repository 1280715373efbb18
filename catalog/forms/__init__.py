"""What the admin's forms and those of the pages share."""
