"""Reading an existing site, and deciding what becomes of each of its addresses."""
