"""Settings and house rules: files as people type them in, checked values out."""
