"""Sphinx settings. Build with: sphinx-build -W doc DIR"""
project = "rdma"
highlight_language = "none"
