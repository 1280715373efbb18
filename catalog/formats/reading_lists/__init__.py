"""Reading lists in Markdown, such as "awesome" lists: papers in bullets or tables, under headings."""
