"""Sphinx settings. Build with: sphinx-build -W doc DIR"""
project = "rdma"
highlight_language = "none"
html_theme_options = {"page_width": "1200px", "body_max_width": "none"}  # for the wide tables
